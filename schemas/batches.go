package schemas

// BatchAssignments is batch_assignments.json. Other programs share the file, and may add fields at any level.
type BatchAssignments struct {
	Version   Version          `json:"version"`
	UpdatedAt string           `json:"updated_at"`
	Batches   map[string]Batch `json:"batches"`
}

// Batch is a set of papers to be worked on together.
type Batch struct {
	// Papers are citekeys, each once, in the order they were added.
	Papers      []string `json:"papers"`
	NotebookID  string   `json:"nlm_notebook_id"`
	NotebookURL string   `json:"nlm_notebook_url"`
	// SyncedAt is when an upload last left nothing to upload.
	SyncedAt string `json:"synced_at"`
	// UploadedPapers are those of Papers that are in the notebook.
	UploadedPapers []string `json:"uploaded_papers"`
	Notes          string   `json:"notes"`
}

// SavedQueries is saved_queries.json, which is shared in the same way as [BatchAssignments].
type SavedQueries struct {
	Version   Version               `json:"version"`
	UpdatedAt string                `json:"updated_at"`
	Queries   map[string]SavedQuery `json:"queries"`
}

// SavedQuery is a filter under a name.
type SavedQuery struct {
	Filter    FilterSpec `json:"filter"`
	CreatedAt string     `json:"created_at"`
	UpdatedAt string     `json:"updated_at"`
}

// FilterSpec chooses catalogue entries. Every condition that is set must hold.
type FilterSpec struct {
	Q string `json:"q"`
	// Collection holds when the entry is in any of these, or below one.
	Collection  []string    `json:"collection"`
	YearFrom    OptionalInt `json:"year_from"`
	YearTo      OptionalInt `json:"year_to"`
	ItemType    string      `json:"item_type"`
	OnlyWithPDF bool        `json:"only_with_pdf"`
	// SuggestFor is a batch's id. It orders the entries, and leaves none out.
	SuggestFor string `json:"suggest_for"`
}

// BatchPlan is <slug>_plan.json: a batch's papers, and the nodes that are to be written from them.
type BatchPlan struct {
	Plan            string        `json:"plan"`
	BatchID         string        `json:"batch_id"`
	BatchTitle      string        `json:"batch_title"`
	Round           int           `json:"round"`
	Subdomain       string        `json:"subdomain"`
	TotalNodes      int           `json:"total_nodes"`
	NewNodes        int           `json:"new_nodes"`
	ExistingNodes   int           `json:"existing_nodes"`
	Notes           PlanNotes     `json:"notes"`
	NotebookSources []string      `json:"notebook_sources"`
	PapersByCitekey []PlanPaper   `json:"papers_by_citekey"`
	Clusters        []PlanCluster `json:"clusters"`
	Notebook        PlanNotebook  `json:"nlm"`
	GeneratedAt     string        `json:"generated_at"`
}

// PlanNotes is prose for whoever carries a plan out.
type PlanNotes struct {
	SourceConvention string `json:"source_convention"`
	NotebookSetup    string `json:"notebook_setup"`
	Round            int    `json:"round"`
}

// PlanPaper ties a label of [BatchPlan.NotebookSources] to its citekey and its file.
type PlanPaper struct {
	Citekey string `json:"citekey"`
	Label   string `json:"label"`
	PDF     string `json:"pdf"`
	HasPDF  bool   `json:"has_pdf"`
}

// PlanCluster is the batch with its nodes. A plan has one.
type PlanCluster struct {
	Cluster         string     `json:"cluster"`
	Name            string     `json:"name"`
	NotebookSources []string   `json:"notebook_sources"`
	Nodes           []PlanNode `json:"nodes"`
}

// PlanNode is one topic to be written up.
type PlanNode struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Size   string `json:"size"`
	Status string `json:"status"`
}

// PlanNotebook repeats what the [Batch] says of its notebook.
type PlanNotebook struct {
	NotebookID     string   `json:"notebook_id"`
	NotebookURL    string   `json:"notebook_url"`
	UploadedPapers []string `json:"uploaded_papers"`
}

// StagedFiles is .staged.json in a batch's folder: the files there that staging made, and so may delete.
type StagedFiles struct {
	SchemaVersion Version      `json:"schema_version"`
	Batch         string       `json:"batch"`
	Files         []StagedFile `json:"files"`
}

// StagedFile is a link, with its Target, or a copy, with its SHA256.
type StagedFile struct {
	Name    string `json:"name"`
	Citekey string `json:"citekey"`
	Target  string `json:"target,omitempty"`
	SHA256  string `json:"sha256,omitempty"`
}
