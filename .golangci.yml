version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - nolintlint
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
    lll:
      # A data table may be exempt, by the line "//nolint:lll // a table" above it.
      line-length: 120
      tab-width: 1
    nolintlint:
      require-explanation: true
      require-specific: true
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
