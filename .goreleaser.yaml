# goreleaser release --snapshot --clean; see docs/install.md.
version: 2
project_name: paperaudit

snapshot:
  version_template: 1.0.0

before:
  hooks:
    - go run ./cmd/paperaudit/internal/notices {{ .Version }} THIRD-PARTY-NOTICES.txt

builds:
  - main: ./cmd/paperaudit
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

# Fixed owners and times make the same commit give the same archives.
archives:
  - wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    builds_info: { owner: root, group: root, mode: 0755 }
    files:
      - src: README.md
        info: &document { owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}" }
      - { src: CHANGELOG.md, info: *document }
      - { src: CONTRIBUTING.md, info: *document }
      - { src: THIRD-PARTY-NOTICES.txt, info: *document }
      - { src: docs, info: *document }

changelog:
  disable: true

release:
  disable: true
