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
    # The import table of docs/architecture.md. A test may also import the readers, to have a paper to work on.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["${base-path}/schemas/**", "${base-path}/templates/**", "${base-path}/static/**"]
          deny: [{ pkg: paperaudit/, desc: "schemas, templates and static import nothing of ours" }]
        internal:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        read:
          list-mode: lax
          files: ["${base-path}/pipeline/read/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/read]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        driver:
          list-mode: lax
          files: ["${base-path}/pipeline/driver/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/driver]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        paper:
          list-mode: lax
          files: ["${base-path}/pipeline/paper/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/paper, paperaudit/pipeline/read/document]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        checks:
          list-mode: lax
          files: ["${base-path}/pipeline/checks/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/checks, paperaudit/pipeline/paper]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        pipeline:
          list-mode: lax
          files: ["${base-path}/pipeline/**"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline, paperaudit/testdata]
          deny: [{ pkg: paperaudit/, desc: "the pipeline imports neither render nor site" }]
        render:
          list-mode: lax
          files: ["${base-path}/render/**"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/templates, paperaudit/static, paperaudit/render]
          deny: [{ pkg: paperaudit/, desc: "render takes contracts, and never calls the pipeline" }]
        render-has-no-file-system:
          list-mode: lax
          files: ["${base-path}/render/**", "!$test"]
          deny:
            - { pkg: os, desc: "render takes contracts and returns bytes" }
            - { pkg: paperaudit/internal/folder, desc: "render takes contracts and returns bytes" }
        site:
          list-mode: lax
          files: ["${base-path}/site/**"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render, paperaudit/pipeline, paperaudit/site]
          deny: [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]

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
