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
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
          deny:
            - {pkg: jardim, desc: "the model is data"}
        read:
          list-mode: lax
          files:
            - "${base-path}/internal/read/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
          deny:
            - {pkg: jardim, desc: "read stands on base and the model"}
        agent:
          list-mode: lax
          files:
            - "${base-path}/internal/agent/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
          deny:
            - {pkg: jardim, desc: "an agent knows only its own formats"}
        config:
          list-mode: lax
          files:
            - "${base-path}/internal/config/*"
            - "${base-path}/internal/project/*"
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
            - "${base-path}/internal/store/**"
            - "${base-path}/internal/rules/*"
            - "${base-path}/internal/rules/{pattern,trust}/*"
            - "${base-path}/internal/verify/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/config
            - jardim/internal/project
            - jardim/internal/knowledge
            - jardim/internal/store/table
            - jardim/internal/rules/pattern
            - jardim/internal/rules/trust
            - jardim/internal/verify/conduct
          deny:
            - {pkg: jardim, desc: "these stand below the hook and the stages"}
        hook:
          list-mode: lax
          files:
            - "${base-path}/internal/hook/**"
            - "${base-path}/internal/rules/{approval,condition,team}/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/config
            - jardim/internal/project
            - jardim/internal/hook
            - jardim/internal/rules$
            - jardim/internal/rules/approval
            - jardim/internal/rules/condition
            - jardim/internal/rules/team
            - jardim/internal/rules/trust
            - jardim/internal/verify/conduct
          deny:
            - {pkg: jardim, desc: "the hook and approval use the engine, and no stage"}
        propose:
          list-mode: lax
          files:
            - "${base-path}/internal/rules/{propose,effect,replay}/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/config
            - jardim/internal/project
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
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/knowledge
            - jardim/internal/store$
            - jardim/internal/verify/conduct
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
            - jardim/internal/model
            - jardim/internal/knowledge
          deny:
            - {pkg: jardim, desc: "cluster knows only records"}
        deploy:
          list-mode: lax
          files:
            - "${base-path}/deploy/**"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/config
            - jardim/internal/project
          deny:
            - {pkg: jardim, desc: "deploy only installs"}
        doctor:
          list-mode: lax
          files:
            - "${base-path}/internal/doctor/*"
            - "!$test"
          allow:
            - jardim/deploy
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
            - jardim/internal/agent
            - jardim/internal/config
            - jardim/internal/project
            - jardim/internal/knowledge
            - jardim/internal/store
            - jardim/internal/rules
            - jardim/internal/hook
          deny:
            - {pkg: jardim, desc: "doctor stands below the pipeline"}
        report:
          list-mode: lax
          files:
            - "${base-path}/report/*"
            - "!$test"
          allow:
            - jardim/internal/base
            - jardim/internal/model
            - jardim/internal/read
          deny:
            - {pkg: jardim, desc: "report only prints a snapshot"}
        no-io:
          files: ["${base-path}/{cluster,report,internal/model}/**", "!$test"]
          deny:
            - {pkg: os, desc: these take values and return values}
            - {pkg: jardim/internal/base/datafile}
            - {pkg: jardim/internal/base/proc}
        product:
          files: ["$all", "!${base-path}/internal/dev/**", "!${base-path}/internal/agent/*", "!$test"]
          deny:
            - {pkg: jardim/internal/dev, desc: it is for tests and benchmarks}
            - {pkg: jardim/internal/agent/claude, desc: ask the registry}
            - {pkg: jardim/internal/agent/codex, desc: ask the registry}
        pipeline:
          files: ["${base-path}/pipeline/**"]
          deny:
            - {pkg: jardim/internal/review, desc: the review stands above the pipeline}
        # The hook starts before every tool call. The packages that it links may import only each other and these.
        linked-by-the-hook:
          list-mode: strict
          files:
            - "${base-path}/cmd/jardim-gancho/*"
            - "${base-path}/internal/agent/**"
            - "!${base-path}/internal/agent/agenttest/*"
            - "${base-path}/internal/hook/**"
            - "${base-path}/internal/base/**"
            - "!${base-path}/internal/agent/logfile/*"
            - "${base-path}/internal/model/{record,protection,describe}/*"
            - "${base-path}/internal/read/{failure,redact,shell}/*"
            - "${base-path}/internal/rules/*"
            - "${base-path}/internal/rules/{approval,condition,pattern,team,trust}/**"
            - "${base-path}/internal/{config,project}/*"
            - "${base-path}/internal/verify/conduct/*"
            - "!$test"
          allow:
            - $gostd
            - jardim/internal/agent
            - jardim/internal/base
            - jardim/internal/hook
            - jardim/internal/model/record
            - jardim/internal/model/protection
            - jardim/internal/model/describe
            - jardim/internal/read/failure
            - jardim/internal/read/redact
            - jardim/internal/read/shell
            - jardim/internal/rules$
            - jardim/internal/rules/approval
            - jardim/internal/rules/condition
            - jardim/internal/rules/pattern
            - jardim/internal/rules/team
            - jardim/internal/rules/trust
            - jardim/internal/config
            - jardim/internal/project
            - jardim/internal/verify/conduct
            - github.com/bmatcuk/doublestar/v4
            - github.com/dlclark/regexp2
            - github.com/gofrs/flock
            - github.com/pelletier/go-toml/v2
            - github.com/tailscale/hujson
            - golang.org/x/text/encoding$
            - golang.org/x/text/encoding/charmap
            - golang.org/x/text/encoding/unicode$
            - golang.org/x/text/transform
            - golang.org/x/text/unicode/norm
            - mvdan.cc/sh/v3/syntax
          deny:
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
