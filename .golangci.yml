version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # A failed write to the terminal has nowhere to be reported.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import table of docs/architecture.md.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["${base-path}/schemas/**", "${base-path}/templates/**", "${base-path}/static/**"]
          deny:
            - { pkg: paperaudit/, desc: "schemas, templates and static import nothing of ours" }
        pipeline:
          list-mode: lax
          files: ["${base-path}/pipeline/**"]
          allow: [paperaudit/schemas, paperaudit/pipeline]
          deny:
            - { pkg: paperaudit/, desc: "pipeline imports only schemas" }
        render:
          list-mode: lax
          files: ["${base-path}/render/**"]
          allow: [paperaudit/schemas, paperaudit/templates, paperaudit/static, paperaudit/render]
          deny:
            - { pkg: paperaudit/, desc: "render imports only schemas, templates and static" }
        render-has-no-file-system:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          deny:
            - { pkg: os, desc: "render takes contracts and returns bytes" }
        site:
          list-mode: lax
          files: ["${base-path}/site/**"]
          allow: [paperaudit/schemas, paperaudit/render, paperaudit/pipeline, paperaudit/site]
          deny:
            - { pkg: paperaudit/, desc: "site imports only render, schemas and pipeline" }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [paperaudit]
