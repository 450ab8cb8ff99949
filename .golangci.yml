version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Samples and word lists are in many languages.
      - path: _test\.go
        linters: [misspell]
formatters:
  enable:
    - gofmt
