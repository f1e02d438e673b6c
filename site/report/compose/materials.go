package compose

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/passport"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/keep"
	"paperaudit/site/report/typeset"
)

// suppliedFigures is relative to report/, as every path in a manifest is.
const suppliedFigures = "figures/supplied"

func recordPath(id string) string { return "../" + paths.Record(id) }

func inReport(name string) string { return strings.TrimPrefix(name, report.Root+"/") }

func isSupplied(name string) bool { return !strings.HasPrefix(name, "../") }

var materialTypes = map[schemas.MaterialType][]string{
	schemas.MaterialMarkdown: {".md"}, schemas.MaterialText: {".txt"}, schemas.MaterialPDF: {".pdf"}, schemas.MaterialLaTeX: {".tex"},
	schemas.MaterialBibTeX: {".bib"}, schemas.MaterialNotebook: {".ipynb"}, schemas.MaterialData: {".csv", ".tsv", ".xlsx", ".json"},
	schemas.MaterialCode: {".py", ".r"}, schemas.MaterialImage: {".png", ".jpg", ".jpeg", ".svg", ".gif", ".tiff", ".eps"},
}

func typeOf(name string) schemas.MaterialType {
	for kind, extensions := range materialTypes {
		if slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			return kind
		}
	}
	return schemas.MaterialOther
}

func isEmpirical(kind schemas.MaterialType) bool {
	return kind == schemas.MaterialData || kind == schemas.MaterialCode || kind == schemas.MaterialNotebook
}

var literatureWord = pattern.MustCompile(`(?i)paper|reference|citation|arxiv|doi|manuscript|preprint|journal|article|bibliography|literature|pubmed|proceedings|supplement`)

func literature(name string) schemas.PassportEntry {
	return schemas.PassportEntry{MaterialID: name, SourceType: schemas.FromLiterature, Classification: schemas.ClassifiedPublic, AllowedUse: schemas.MayCite}
}

// published is the entry of something that the site shows anyway.
func published(name string) schemas.PassportEntry {
	return schemas.PassportEntry{MaterialID: name, SourceType: schemas.FromPublicData, Classification: schemas.ClassifiedPublic, AllowedUse: schemas.MayEmbed}
}

// classify guesses from a supplied file's name. Only a person can call one confidential.
func classify(name string) schemas.PassportEntry {
	entry := schemas.PassportEntry{
		MaterialID: name, SourceType: schemas.FromInternalData, Classification: schemas.ClassifiedInternal,
		AllowedUse: schemas.MayReference,
	}
	switch kind := typeOf(name); {
	case kind == schemas.MaterialBibTeX || kind == schemas.MaterialLaTeX:
		return literature(name)
	case isEmpirical(kind) || kind == schemas.MaterialImage:
		entry.AllowedUse = schemas.MayEmbed
	case kind != schemas.MaterialOther && literatureWord.MatchString(name):
		return literature(name)
	}
	return entry
}

// inventory is a manifest and a passport in the making.
type inventory struct {
	manifest schemas.MaterialsManifest
	passport schemas.MaterialsPassport
	// places has where each paper's file really is.
	places map[string]string
}

func (c *composer) list(in *inventory, entry schemas.PassportEntry, description string, relevance schemas.Relevance) {
	name := entry.MaterialID
	material := schemas.Material{Path: name, Type: typeOf(name), Extension: strings.ToLower(path.Ext(name)), Description: description, Relevance: relevance}
	if info, err := os.Stat(c.files.Path(cmp.Or(in.places[name], report.InWorkspace(name)))); err == nil {
		material.SizeBytes = int(info.Size())
	}
	in.manifest.Files, in.passport.Materials = append(in.manifest.Files, material), append(in.passport.Materials, entry)
}

func (c *composer) takeInventory() (*inventory, error) {
	in := &inventory{places: map[string]string{}}
	for _, paper := range c.audits.Papers {
		// The licence of a paper that could not be read is unknown, and a guess would outlast its reading.
		if paper.SourceFile != "" && paper.Read {
			entry := literature("../" + paper.SourceFile)
			if in.places[entry.MaterialID] = paper.Place; paper.Open {
				entry.AllowedUse = schemas.MayEmbed
			}
			c.list(in, entry, "The paper "+paper.ID+".", schemas.RelevanceHigh)
		}
		if paper.Record == nil {
			in.manifest.Gaps = append(in.manifest.Gaps, fmt.Sprintf("%s has no audit: it is %s.", paper.ID, paper.State))
			continue
		}
		if c.list(in, published(recordPath(paper.ID)), "The audit of "+paper.ID+".", schemas.RelevanceHigh); paper.Verification() == "" {
			in.manifest.Gaps = append(in.manifest.Gaps, paper.ID+" cannot be cited: the paper is not at hand, and webcheck has not found it.")
		}
	}
	if c.audits.Synthesis != nil {
		c.list(in, published(report.SynthesisPath), "The synthesis across papers.", schemas.RelevanceHigh)
	}
	for _, folder := range []string{report.RawMaterials, report.InWorkspace(suppliedFigures)} {
		names, err := c.files.Walk(folder)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			c.list(in, classify(inReport(name)), "", schemas.RelevanceUnknown)
		}
	}
	return in, nil
}

// writeMaterials merges the manifest and the passport, and returns the materials as they then stand.
func (c *composer) writeMaterials(charts []typeset.Chart) ([]schemas.Material, error) {
	in, err := c.takeInventory()
	if err != nil {
		return nil, err
	}
	for _, chart := range charts {
		in.passport.Materials = append(in.passport.Materials, published(chart.File("svg")), published(chart.File("tex")))
	}
	merged, err := keep.JSON(c.keeper, schemas.MaterialsPassportFile, &in.passport, keep.List{Field: "materials", Key: "material_id"})
	if err != nil {
		return nil, err
	}
	c.passport = passport.Of(merged)
	c.restricted = c.passport.OnPapers(c.files, c.options.Names)

	// The summary counts a person's entries too, so the files are merged once before it is made.
	byPath := keep.List{Field: "files", Key: "path"}
	manifest, err := keep.JSON(c.keeper, schemas.MaterialsManifestFile, &in.manifest, byPath)
	if err != nil {
		return nil, err
	}
	in.manifest.Summary = schemas.MaterialsSummary{TotalFiles: len(manifest.Files), ByType: map[schemas.MaterialType]int{}}
	for _, material := range manifest.Files {
		in.manifest.Summary.ByType[material.Type]++
	}
	_, err = keep.JSON(c.keeper, schemas.MaterialsManifestFile, &in.manifest, byPath)
	return manifest.Files, err
}
