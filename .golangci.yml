version: "2"
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, nolintlint, noctx, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      check-type-assertions: true
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close # deferred only for files opened to read
    nolintlint:
      allow-unused: true # some hold only on other systems
      require-explanation: true
      require-specific: true
    # Imports run one way: cmd → pipeline → report → cluster → extract.
    depguard:
      rules:
        report:
          files: ["**/report/*.go"]
          deny: [{pkg: jardim/pipeline}]
        cluster:
          files: ["**/cluster/*.go"]
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/internal/fsx, desc: cluster does no I/O}, {pkg: os, desc: cluster does no I/O}]
        extract:
          files: ["**/extract/*.go"]
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/cluster}]
        internal:
          files: ["**/internal/**/*.go"]
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/cluster}, {pkg: jardim/extract}]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
