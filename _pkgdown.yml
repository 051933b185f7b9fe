destination: _site

template:
  bootstrap: 5

reference:
- title: Overview
  contents:
  - storedinfo-package
  - glossary
- title: Event records
  contents:
  - has_concept("records")
- title: Sequences
  contents:
  - has_concept("sequences")
- title: Two series
  contents:
  - has_concept("two series")
- title: Sets
  contents:
  - has_concept("sets")
- title: A whole study
  contents:
  - compare_information
  - methods_text
  - plot.storedinfo_result

articles:
- title: Guides
  navbar: ~
  contents:
  - storedinfo
  - operant-study
  - event-logs
  - two-series
  - memory-study
  - methods
- title: The papers
  navbar: The papers
  contents:
  - pevey-mcdowell-kessel-1992
  - judd-sutherland-1959
