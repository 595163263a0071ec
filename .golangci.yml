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
    # The layers, lowest first: each may import only what its rule allows. docs/developing.md has the picture.
    # No entry of a list may be a prefix of another in that list: depguard would miss the shorter one.
    depguard:
      rules:
        base:
          list-mode: lax
          files:
            - "${base-path}/internal/base/**"
            - "!$test"
          allow:
            - jardim/internal/base
          deny:
            - {pkg: jardim, desc: "base knows nothing about jardim"}
        model:
          list-mode: lax
          files:
            - "${base-path}/internal/model/**"
            - "!${base-path}/internal/model/snapshot/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
          deny:
            - {pkg: jardim, desc: "the model is data"}
        read:
          list-mode: lax
          files:
            - "${base-path}/internal/read/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
          deny:
            - {pkg: jardim, desc: "read stands on base and the model"}
        agent:
          list-mode: lax
          files:
            - "${base-path}/internal/agent/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
          deny:
            - {pkg: jardim, desc: "an agent knows only its own formats"}
        config:
          list-mode: lax
          files:
            - "${base-path}/internal/setup/config/*"
            - "${base-path}/internal/setup/project/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/agent$
          deny:
            - {pkg: jardim, desc: "nearly everything imports these"}
        engines:
          list-mode: lax
          files:
            - "${base-path}/internal/knowledge/**"
            - "${base-path}/internal/store/*"
            - "${base-path}/internal/store/table/*"
            - "${base-path}/internal/rules/*"
            - "${base-path}/internal/rules/pattern/**"
            - "${base-path}/internal/verify/**"
            - "!${base-path}/internal/verify/session/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/setup/config
            - jardim/internal/setup/project
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
            - jardim/internal/knowledge
            - jardim/internal/store/table
            - jardim/internal/rules/pattern
            - jardim/internal/verify/conduct
          deny:
            - {pkg: jardim, desc: "these stand below the hook and the stages"}
        hook:
          list-mode: lax
          files:
            - "${base-path}/internal/hook/**"
            - "${base-path}/internal/rules/approval/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/setup/config
            - jardim/internal/setup/project
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
            - jardim/internal/hook
            - jardim/internal/rules$
            - jardim/internal/verify/conduct
          deny:
            - {pkg: jardim, desc: "the hook and the desk use the engine, and no stage"}
        snapshot:
          list-mode: lax
          files:
            - "${base-path}/internal/model/snapshot/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
            - jardim/internal/rules$
            - jardim/internal/rules/approval
            - jardim/internal/hook/gate
          deny:
            - {pkg: jardim, desc: "a snapshot only names what the stages return"}
        protect:
          list-mode: lax
          files:
            - "${base-path}/internal/rules/propose/*"
            - "${base-path}/internal/rules/effect/*"
            - "${base-path}/internal/rules/written/*"
            - "${base-path}/internal/rules/annals/*"
            - "${base-path}/internal/store/decisions/*"
            - "${base-path}/internal/verify/session/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/setup/config
            - jardim/internal/knowledge
            - jardim/internal/rules
            - jardim/internal/hook/gate
            - jardim/internal/hook/hooklog
            - jardim/internal/verify/conduct
          deny:
            - {pkg: jardim, desc: "these take values from the pipeline"}
        extract:
          list-mode: lax
          files:
            - "${base-path}/extract/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/knowledge
            - jardim/internal/store$
            - jardim/internal/verify/conduct
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
          deny:
            - {pkg: jardim, desc: "extract knows one file at a time"}
        cluster:
          list-mode: lax
          files:
            - "${base-path}/cluster/**"
            - "!$test"
          allow:
            - jardim/cluster
            - jardim/internal/base
            - jardim/internal/knowledge
            - jardim/internal/model/record
            - jardim/internal/model/group
            - jardim/internal/model/source
          deny:
            - {pkg: jardim, desc: "cluster knows only records"}
        deploy:
          list-mode: lax
          files:
            - "${base-path}/deploy/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/setup/config
          deny:
            - {pkg: jardim, desc: "deploy only installs"}
        setup:
          list-mode: lax
          files:
            - "${base-path}/internal/setup/schedule/*"
            - "${base-path}/internal/setup/doctor/*"
            - "!$test"
          allow:
            - jardim/deploy
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent/logfile
            - jardim/internal/agent$
            - jardim/internal/knowledge
            - jardim/internal/store
            - jardim/internal/rules
            - jardim/internal/hook
            - jardim/internal/setup
          deny:
            - {pkg: jardim, desc: "these stand below the pipeline"}
        report:
          list-mode: lax
          files:
            - "${base-path}/report/*"
            - "!${base-path}/report/released.go"
            - "!$test"
          allow:
            - jardim/deploy
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/rules/approval
          deny:
            - {pkg: jardim, desc: "report only prints a snapshot"}
        no-io:
          files: ["${base-path}/{cluster,report,internal/model}/**", "!$test"]
          deny:
            - {pkg: os, desc: these take values and return values}
            - {pkg: jardim/internal/base/datafile}
            - {pkg: jardim/internal/base/jsonedit}
            - {pkg: jardim/internal/base/proc}
        product:
          files: ["$all", "!${base-path}/internal/dev/**", "!${base-path}/internal/agent/*", "!$test"]
          deny:
            - {pkg: jardim/internal/dev, desc: it is for tests and benchmarks}
            - {pkg: jardim/internal/agent/claude, desc: ask the registry}
            - {pkg: jardim/internal/agent/codex, desc: ask the registry}
        examples:
          files: ["**/example_test.go"]
          deny:
            - {pkg: jardim/internal, desc: an example must work from another module}
        # The hook starts before every tool call. The packages that it links may import only each other and these.
        linked-by-the-hook:
          list-mode: strict
          files:
            - "${base-path}/cmd/jardim-gancho/*"
            - "${base-path}/internal/agent/**"
            - "!${base-path}/internal/agent/agenttest/*"
            - "${base-path}/internal/hook/**"
            - "${base-path}/internal/base/**"
            - "!${base-path}/internal/base/{charset,sqlite}/*"
            - "!${base-path}/internal/agent/logfile/*"
            - "${base-path}/internal/model/{record,source}/*"
            - "${base-path}/internal/read/{failure,redact,shell}/*"
            - "${base-path}/internal/rules/*"
            - "${base-path}/internal/rules/pattern/**"
            - "${base-path}/internal/setup/{config,project}/*"
            - "${base-path}/internal/verify/conduct/*"
            - "!$test"
          allow:
            - $gostd
            - jardim/internal/agent
            - jardim/internal/base
            - jardim/internal/hook
            - jardim/internal/model/record
            - jardim/internal/model/source
            - jardim/internal/read/failure
            - jardim/internal/read/redact
            - jardim/internal/read/shell
            - jardim/internal/rules$
            - jardim/internal/rules/pattern
            - jardim/internal/setup/config
            - jardim/internal/setup/project
            - jardim/internal/verify/conduct
            - github.com/bmatcuk/doublestar/v4
            - github.com/dlclark/regexp2
            - github.com/gofrs/flock
            - github.com/pelletier/go-toml/v2
            - golang.org/x/sys/unix
            - golang.org/x/text/encoding$
            - golang.org/x/text/encoding/unicode$
            - golang.org/x/text/transform
            - golang.org/x/text/unicode/norm
            - mvdan.cc/sh/v3/syntax
          deny:
            - {pkg: jardim/internal/base/charset, desc: it is slow to start}
            - {pkg: jardim/internal/base/sqlite, desc: it is slow to start}
            - {pkg: jardim/internal/agent/logfile, desc: it is slow to start}
            - {pkg: crypto, desc: it is slow to start}
            - {pkg: html, desc: it is slow to start}
            - {pkg: net, desc: it is slow to start}
            - {pkg: text/template, desc: it is slow to start}
  exclusions:
    rules:
      - {path: _test\.go, linters: [funlen]} # a table of cases is long, and still easy to read
run:
  allow-parallel-runners: true
  build-tags: [clients]
issues:
  uniq-by-line: false
  max-issues-per-linter: 0
  max-same-issues: 0
