version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # It keeps its first error for Flush.
        - fmt.Fprint(*bufio.Writer)
        - fmt.Fprintf(*bufio.Writer)
  exclusions:
    rules:
      # The JSON library knows this option, and the linter does not.
      - linters: [staticcheck]
        text: "unknown `embed` tag option"
      # An error's Pos.String says what it prints, and its String would not.
      - linters: [staticcheck]
        text: 'could remove embedded field "Pos"'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
