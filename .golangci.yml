version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    errcheck:
      # Writers remember their first error, which is checked at the flush.
      exclude-functions: [(*bufio.Writer).Write, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteRune]
formatters:
  enable: [gofumpt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
