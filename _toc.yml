format: jb-book
root: book/index
parts:
  - caption: By indices
    chapters:
      - file: book/01-model
      - file: book/02-gradient
      - file: book/03-hessian
  - caption: Without sums
    chapters:
      - file: book/04-vector-algebra
      - file: book/05-vector-derivatives
      - file: book/06-without-sums
  - caption: Newton's method
    chapters:
      - file: book/07-newton
      - file: book/08-existence
      - file: book/09-failures
  - caption: Beyond
    chapters:
      - file: book/10-standard-errors
      - file: book/11-your-own-loss
      - file: book/12-softmax
      - file: book/13-matrix-derivatives
  - caption: Reference
    chapters:
      - file: book/workbench
      - file: book/reference
      - file: book/notation
      - file: book/glossary
      - file: book/teachers
      - file: book/worksheet
      - file: book/sources
      - file: book/subject-index
