version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - funlen
    - gocognit
    - gocritic
    - gocyclo
    - intrange
    - lll
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll: {line-length: 120, tab-width: 4}
    gocyclo: {min-complexity: 15}
    gocognit: {min-complexity: 20}
    funlen: {lines: 60, statements: 45}
    gocritic:
      disable-all: true
      enabled-checks: [ruleguard]
      settings:
        ruleguard: {rules: "${base-path}/internal/dev/style/rules.go", failOn: all}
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
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/internal/base/fsx, desc: cluster does no I/O}, {pkg: os, desc: cluster does no I/O}]
        extract:
          files: ["**/extract/*.go"]
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/cluster}]
        internal:
          files: ["**/internal/**/*.go"]
          deny: [{pkg: jardim/pipeline}, {pkg: jardim/report}, {pkg: jardim/cluster}, {pkg: jardim/extract}]
  exclusions:
    rules:
      - {path: _test\.go, linters: [funlen]} # a table of cases is long, and still easy to read
run:
  allow-parallel-runners: true
issues:
  uniq-by-line: false
  max-issues-per-linter: 0
  max-same-issues: 0
