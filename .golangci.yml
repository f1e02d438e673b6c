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
    # The import table of docs/architecture.md. An entry covers a package's children too, unless it ends in $.
    # Tests are held only to the rules for pipeline, render and site as wholes, so that they can read a paper to work on.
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
          deny: &the-rest [{ pkg: paperaudit/, desc: "see the import table in docs/architecture.md" }]
        pipeline:
          list-mode: lax
          files: ["${base-path}/pipeline/**"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline, paperaudit/testdata]
          deny: [{ pkg: paperaudit/, desc: "the pipeline imports neither render nor site" }]
        pipeline-itself:
          list-mode: lax
          files: ["${base-path}/pipeline/*.go", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline]
          deny: *the-rest
        pipeline-read:
          list-mode: lax
          files: ["${base-path}/pipeline/read/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/read]
          deny: *the-rest
        pipeline-paper:
          list-mode: lax
          files: ["${base-path}/pipeline/paper/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/paper, paperaudit/pipeline/read/document]
          deny: *the-rest
        pipeline-checks:
          list-mode: lax
          files: ["${base-path}/pipeline/checks/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/checks, paperaudit/pipeline/paper]
          deny: *the-rest
        pipeline-ask:
          list-mode: lax
          files: ["${base-path}/pipeline/ask/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/ask, paperaudit/pipeline/paper]
          deny: *the-rest
        pipeline-evidence:
          list-mode: lax
          files: ["${base-path}/pipeline/evidence/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/evidence
            - paperaudit/pipeline/paper
            - paperaudit/pipeline/read/document
            - paperaudit/pipeline/read/rights
            - paperaudit/pipeline/audit/validate
          deny: *the-rest
        pipeline-analyst:
          list-mode: lax
          files: ["${base-path}/pipeline/analyst/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/analyst
            - paperaudit/pipeline/paper
            - paperaudit/pipeline/checks
          deny: *the-rest
        pipeline-audit:
          list-mode: lax
          files: ["${base-path}/pipeline/audit/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/audit
            - paperaudit/pipeline/paper
            - paperaudit/pipeline/evidence$
            - paperaudit/pipeline/read/document
            - paperaudit/pipeline/workspace/match
          deny: *the-rest
        pipeline-model:
          list-mode: lax
          files: ["${base-path}/pipeline/model/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/model
            - paperaudit/pipeline/read
            - paperaudit/pipeline/paper
            - paperaudit/pipeline/checks
            - paperaudit/pipeline/evidence
            - paperaudit/pipeline/analyst
            - paperaudit/pipeline/audit
          deny: *the-rest
        pipeline-webcheck:
          list-mode: lax
          files: ["${base-path}/pipeline/webcheck/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/webcheck
            - paperaudit/pipeline/read
            - paperaudit/pipeline/paper
            - paperaudit/pipeline/checks
            - paperaudit/pipeline/evidence
            - paperaudit/pipeline/analyst
            - paperaudit/pipeline/audit
            - paperaudit/pipeline/model/llm
          deny: *the-rest
        pipeline-library:
          list-mode: lax
          files: ["${base-path}/pipeline/library/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/library
            - paperaudit/pipeline/read/document
            - paperaudit/pipeline/audit/validate
          deny: *the-rest
        pipeline-database:
          list-mode: lax
          files: ["${base-path}/pipeline/database/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/database, paperaudit/pipeline/audit/validate]
          deny: *the-rest
        pipeline-driver:
          list-mode: lax
          files: ["${base-path}/pipeline/driver/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/driver]
          deny: *the-rest
        pipeline-workspace:
          list-mode: lax
          files: ["${base-path}/pipeline/workspace/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline/workspace
            - paperaudit/pipeline/read
            - paperaudit/pipeline/evidence
            - paperaudit/pipeline/audit
            - paperaudit/pipeline/library
            - paperaudit/pipeline/model/ground
          deny: *the-rest
        pipeline-single:
          list-mode: lax
          files: ["${base-path}/pipeline/single/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline]
          deny: *the-rest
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
        render-view:
          list-mode: lax
          files: ["${base-path}/render/view/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/view, paperaudit/templates, paperaudit/static]
          deny: *the-rest
        render-paper:
          list-mode: lax
          files: ["${base-path}/render/paper/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/paper, paperaudit/render/view]
          deny: *the-rest
        render-evidence:
          list-mode: lax
          files: ["${base-path}/render/evidence/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/evidence, paperaudit/render/view]
          deny: *the-rest
        render-report:
          list-mode: lax
          files: ["${base-path}/render/report/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/report, paperaudit/render/view]
          deny: *the-rest
        render-changes:
          list-mode: lax
          files: ["${base-path}/render/changes/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/changes, paperaudit/render/view]
          deny: *the-rest
        render-corpus:
          list-mode: lax
          files: ["${base-path}/render/corpus/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render/corpus, paperaudit/render/view]
          deny: *the-rest
        site:
          list-mode: lax
          files: ["${base-path}/site/**"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/render, paperaudit/pipeline, paperaudit/site, paperaudit/static]
          deny: *the-rest
        site-itself:
          list-mode: lax
          files: ["${base-path}/site/*.go", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/pipeline
            - paperaudit/render
            - paperaudit/site/guard
            - paperaudit/site/note
            - paperaudit/site/picker
            - paperaudit/site/preview
            - paperaudit/site/report
          deny: *the-rest
        site-note:
          list-mode: lax
          files: ["${base-path}/site/note/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/site/note, paperaudit/pipeline/checks$, paperaudit/render]
          deny: *the-rest
        site-picker:
          list-mode: lax
          files: ["${base-path}/site/picker/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/static, paperaudit/pipeline/library$]
          deny: *the-rest
        site-preview:
          list-mode: lax
          files: ["${base-path}/site/preview/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/site/preview]
          deny: *the-rest
        site-guard:
          list-mode: lax
          files: ["${base-path}/site/guard/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/site/guard
            - paperaudit/pipeline$
            - paperaudit/pipeline/workspace/passport
            - paperaudit/render$
            - paperaudit/site/report$
          deny: *the-rest
        site-report:
          list-mode: lax
          files: ["${base-path}/site/report/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/site/report
            - paperaudit/pipeline
            - paperaudit/render
            - paperaudit/site/guard
          deny: *the-rest
        site-snapshot:
          list-mode: lax
          files: ["${base-path}/site/snapshot/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/site/snapshot
            - paperaudit/pipeline
            - paperaudit/render
            - paperaudit/site$
            - paperaudit/site/guard
          deny: *the-rest
        site-database:
          list-mode: lax
          files: ["${base-path}/site/database/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/site/database
            - paperaudit/pipeline
            - paperaudit/site$
            - paperaudit/site/guard
          deny: *the-rest
        site-onepage:
          list-mode: lax
          files: ["${base-path}/site/onepage/**", "!$test"]
          allow: [paperaudit/schemas, paperaudit/internal, paperaudit/pipeline/single, paperaudit/render/view$, paperaudit/site$, paperaudit/site/guard$]
          deny: *the-rest
        site-diff:
          list-mode: lax
          files: ["${base-path}/site/diff/**", "!$test"]
          allow:
            - paperaudit/schemas
            - paperaudit/internal
            - paperaudit/site/diff
            - paperaudit/pipeline
            - paperaudit/render
            - paperaudit/site$
            - paperaudit/site/guard
            - paperaudit/site/snapshot$
          deny: *the-rest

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
