package schemas

// Snapshot says how a snapshot was made and what it leaves out. It stays
// in a restored workspace, as data/registry/snapshot.json.
type Snapshot struct {
	SchemaVersion Version `json:"schema_version"`
	// Program is the version of paperaudit that made it.
	Program   string `json:"program"`
	CreatedAt string `json:"created_at"`
	// Sources is the default of a build in the restored workspace.
	Sources Sources         `json:"sources"`
	Papers  []SnapshotPaper `json:"papers"`
	LeftOut []SnapshotFile  `json:"left_out"`
	// Trimmed are the files that are there without some of their content.
	Trimmed []SnapshotFile `json:"trimmed"`
	// Renamed are the files whose names would not survive every file system.
	Renamed []SnapshotRename `json:"renamed"`
	// Problems concern files that were left out, and are still reported without them.
	Problems []Diagnostic `json:"problems"`
}

// SnapshotPaper identifies a paper's source, whether or not the snapshot holds it.
type SnapshotPaper struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	DOI     string `json:"doi"`
	Licence string `json:"licence"`
	File    string `json:"file"`
	SHA256  string `json:"sha256"`
	// FullText is set when the snapshot holds the paper's text.
	FullText bool `json:"full_text"`
}

// SnapshotFile is a file of the workspace, and why a snapshot lacks all or part of it.
type SnapshotFile struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// SnapshotRename is a file of the workspace, and the name that it is kept under.
type SnapshotRename struct {
	File   string `json:"file"`
	KeptAs string `json:"kept_as"`
}
