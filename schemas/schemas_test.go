package schemas

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var contracts = map[string]reflect.Type{
	RecordSchema:       reflect.TypeFor[Record](),
	CorpusSchema:       reflect.TypeFor[Corpus](),
	PaperSchema:        reflect.TypeFor[Paper](),
	CheckResultsSchema: reflect.TypeFor[CheckResults](),
	StudySchema:        reflect.TypeFor[Study](),
	QuoteResultsSchema: reflect.TypeFor[QuoteResults](),
	ReadFailureSchema:  reflect.TypeFor[ReadFailure](),
	KeptResponseSchema: reflect.TypeFor[KeptResponse](),
	ExcerptsSchema:     reflect.TypeFor[Excerpts](),
	SnapshotSchema:     reflect.TypeFor[Snapshot](),
	DiffSchema:         reflect.TypeFor[Diff](),
	RegistrySchema:     reflect.TypeFor[Registry](),
	WebResultsSchema:   reflect.TypeFor[WebResults](),
	KeptLookupSchema:   reflect.TypeFor[KeptLookup](),
	ModelAnswersSchema: reflect.TypeFor[ModelAnswers](),
	MapDecisionsSchema: reflect.TypeFor[MapDecisions](),
	CitedClaimsSchema:  reflect.TypeFor[CitedClaims](),
	CorrectionsSchema:  reflect.TypeFor[Corrections](),

	SupplementsSchema:    reflect.TypeFor[Supplements](),
	SupplementDataSchema: reflect.TypeFor[SupplementData](),

	PaperMetadataSchema: reflect.TypeFor[PaperMetadata](),
	PDFLinkSchema:       reflect.TypeFor[PDFLink](),
	DocumentSchema:      reflect.TypeFor[Document](),

	BlockSetSchema:         reflect.TypeFor[BlockSet](),
	ClassificationSchema:   reflect.TypeFor[Classification](),
	EvidenceSkippedSchema:  reflect.TypeFor[EvidenceSkipped](),
	ExperimentMapSchema:    reflect.TypeFor[ExperimentMap](),
	PacketsSchema:          reflect.TypeFor[Packets](),
	FindingsSchema:         reflect.TypeFor[Findings](),
	BundleSchema:           reflect.TypeFor[Bundle](),
	RAGExportSchema:        reflect.TypeFor[RAGExport](),
	ConclusionsSchema:      reflect.TypeFor[Conclusions](),
	CurrentBuildSchema:     reflect.TypeFor[CurrentBuild](),
	EvidenceManifestSchema: reflect.TypeFor[EvidenceManifest](),
	ProcessingStatusSchema: reflect.TypeFor[ProcessingStatus](),

	CatalogueSchema:        reflect.TypeFor[Catalogue](),
	BatchAssignmentsSchema: reflect.TypeFor[BatchAssignments](),
	SavedQueriesSchema:     reflect.TypeFor[SavedQueries](),
	BatchPlanSchema:        reflect.TypeFor[BatchPlan](),
	StagedFilesSchema:      reflect.TypeFor[StagedFiles](),

	GeneratedSchema:        reflect.TypeFor[Generated](),
	GateResultsSchema:      reflect.TypeFor[GateResults](),
	AcknowledgementsSchema: reflect.TypeFor[Acknowledgements](),
	ReviewHistorySchema:    reflect.TypeFor[ReviewHistory](),

	ManifestSchemas()[IntentFile]:            reflect.TypeFor[Intent](),
	ManifestSchemas()[RouteFile]:             reflect.TypeFor[Route](),
	ManifestSchemas()[IPPolicyFile]:          reflect.TypeFor[IPPolicy](),
	ManifestSchemas()[MaterialsManifestFile]: reflect.TypeFor[MaterialsManifest](),
	ManifestSchemas()[MaterialsPassportFile]: reflect.TypeFor[MaterialsPassport](),
	ManifestSchemas()[FiguresManifestFile]:   reflect.TypeFor[FiguresManifest](),
	ManifestSchemas()[ClaimLedgerFile]:       reflect.TypeFor[ClaimLedger](),
	ManifestSchemas()[CitationPoolFile]:      reflect.TypeFor[CitationPool](),
	ManifestSchemas()[ScorecardFile]:         reflect.TypeFor[Scorecard](),
}

type node struct {
	Ref        string           `json:"$ref"`
	Defs       map[string]*node `json:"$defs"`
	Type       any
	Const      any
	Enum       []any
	Required   []string
	Properties map[string]*node
	Items      *node
}

func TestTypesAndSchemasAgree(t *testing.T) {
	names, _ := fs.Glob(Files(), "*")
	if want := slices.Sorted(maps.Keys(contracts)); !slices.Equal(names, want) {
		t.Fatalf("embedded schemas are %v, but types are listed for %v", names, want)
	}
	constants := declaredConstants(t)
	for name, goType := range contracts {
		comparison{t, constants}.compare(name, name, loadSchema(t, name), goType)
	}
}

type comparison struct {
	*testing.T
	constants map[string][]string
}

func (c comparison) compare(file, at string, schema *node, goType reflect.Type) {
	if schema.Ref != "" {
		other, def, _ := strings.Cut(schema.Ref, "#/$defs/")
		if other != "" {
			file = other
		}
		if schema = loadSchema(c.T, file); def != "" {
			schema = schema.Defs[def]
		}
	}
	if goType == reflect.TypeFor[json.RawMessage]() {
		return
	}
	nullable := goType.Kind() == reflect.Pointer || strings.HasPrefix(goType.Name(), "Optional")
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if constants := c.constants[goType.Name()]; constants != nil || schema.Enum != nil {
		if got := stringsIn(schema.Enum); !slices.Equal(got, constants) {
			c.Errorf("%s: schema allows %v, Go declares %v", at, got, constants)
		}
		return
	}
	allowed := stringsIn(schema.Type)
	if want := jsonTypes[goType.Kind()]; schema.Const == nil && !slices.Contains(allowed, want) {
		c.Errorf("%s: schema allows %v, Go writes %s", at, allowed, want)
		return
	}
	if nullable && !slices.Contains(allowed, "null") {
		c.Errorf("%s: Go may write null, which the schema forbids", at)
	}
	if schema.Items != nil {
		c.compare(file, at+"/*", schema.Items, goType.Elem())
	}
	if goType.Kind() == reflect.Struct {
		c.compareFields(file, at, schema, goType)
	}
}

func (c comparison) compareFields(file, at string, schema *node, goType reflect.Type) {
	unseen := maps.Clone(schema.Properties)
	for _, field := range reflect.VisibleFields(goType) {
		if field.Anonymous || field.Tag.Get("json") == "-" {
			continue
		}
		name, omitted, _ := strings.Cut(field.Tag.Get("json"), ",")
		if unseen[name] == nil {
			c.Errorf("%s: the schema lacks %q", at, name)
			continue
		}
		if omitted != "" && slices.Contains(schema.Required, name) {
			c.Errorf("%s: Go may omit %q, which the schema requires", at, name)
		}
		c.compare(file, at+"/"+name, unseen[name], field.Type)
		delete(unseen, name)
	}
	delete(unseen, "schema_version") // A shape that other programs fix may state it, though we do not.
	for name := range unseen {
		c.Errorf("%s: %s lacks %q", at, goType, name)
	}
}

var jsonTypes = map[reflect.Kind]string{
	reflect.String: "string", reflect.Int: "integer", reflect.Float64: "number", reflect.Bool: "boolean",
	reflect.Slice: "array", reflect.Array: "array", reflect.Struct: "object", reflect.Map: "object",
}

func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case string:
		found = append(found, value)
	case []any:
		for _, item := range value {
			found = append(found, stringsIn(item)...)
		}
	}
	return found
}

func loadSchema(t *testing.T, name string) *node {
	t.Helper()
	data, err := fs.ReadFile(Files(), name)
	if err != nil {
		t.Fatal(err)
	}
	var schema node
	if err := json.Unmarshal(data, &schema); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return &schema
}

// declaredConstants maps each type's name to the values of its string constants, in source order.
func declaredConstants(t *testing.T) map[string][]string {
	t.Helper()
	constants := map[string][]string{}
	sources, _ := filepath.Glob("*.go")
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for n := range ast.Preorder(file) {
			spec, ok := n.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			typeName, typed := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && typed && literal.Kind == token.STRING {
				constants[typeName.Name] = append(constants[typeName.Name], strings.Trim(literal.Value, `"`))
			}
		}
	}
	return constants
}

func TestEncodeWritesListsNullsAndTextAsPeopleReadThem(t *testing.T) {
	got, err := Encode(&Metadata{Title: "p < .05 & ñ"})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"{\n  \"title\": \"p < .05 & ñ\",\n", `"authors": []`, `"year": null`, "}\n"} {
		if !strings.Contains(string(got), want) {
			t.Errorf("missing %q in\n%s", want, got)
		}
	}
}
