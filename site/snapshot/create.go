// Package snapshot archives a site with its inputs, and verifies and restores such an archive.
package snapshot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/render/corpus"
	"paperaudit/schemas"
	"paperaudit/site"
	"paperaudit/site/guard"
	"paperaudit/site/snapshot/bag"
	"paperaudit/site/snapshot/crate"
)

// The folders of a snapshot's payload.
const (
	siteFolder      = "site"
	workspaceFolder = "workspace"
	methodFolder    = "method"
)

var snapshotFolders = []crate.Folder{
	{Name: siteFolder, Description: "The audit as a static site. Open index.html in a browser; it needs no server and no network."},
	{Name: workspaceFolder, Description: "Every input to the site. data/registry/snapshot.json has the sources' hashes, and says what was left out."},
	{Name: methodFolder, Description: "The JSON Schemas of the files, the rubric, and the prompts that a model is given."},
}

// Options say where a snapshot goes and what it holds.
type Options struct {
	// File is replaced in one step, once the snapshot is whole.
	File string
	// Sources says whose full text is included, in the site and among its inputs. Empty is as in [site.Options].
	Sources schemas.Sources
	// Library includes the library whole, and publishes it on the site as in [site.Options].
	Library bool
	// Licence is the snapshot's own: an address, a name or a statement. Empty means that none was given.
	Licence string
}

// Report says what went into a snapshot.
type Report struct {
	Site     site.Report
	Snapshot *schemas.Snapshot
	// Unknown are the files and folders of the workspace that were left out because they are of no known kind.
	Unknown []string
	// Files and Size, in bytes, are those of the unpacked payload.
	Files int
	Size  int64
}

// packer is one snapshot in the making.
type packer struct {
	bag     *bag.Writer
	files   []crate.File
	renamed []schemas.SnapshotRename
	leftOut []schemas.SnapshotFile
	// check judges a file by its name in the payload, and problems are what it has found.
	check    func(name string, data []byte) []schemas.Diagnostic
	problems []schemas.Diagnostic
	guard    *guard.Guard
}

// Create writes the site of the records as they are, and its inputs, as a BagIt bag in a zip file.
// The workspace's own site is left alone.
func Create(ctx context.Context, ws *pipeline.Workspace, opts Options) (report Report, err error) {
	dir, err := folder.Create(filepath.Dir(opts.File))
	if err != nil {
		return report, err
	}
	folder.RemovePartialsOf(opts.File)
	var failure error // It need not concern the file.
	_, err = dir.KeepStream(filepath.Base(opts.File), func(out io.Writer) error {
		report, failure = writeSnapshot(ctx, ws, opts, out)
		return failure
	})
	return report, errors.Join(cmp.Or(failure, err), dir.Close())
}

func writeSnapshot(ctx context.Context, ws *pipeline.Workspace, opts Options, out io.Writer) (report Report, err error) {
	// In the cache, what a killed run leaves can be found again.
	scratch := ws.Folder().Path(paths.Cache + "/snapshot")
	folder.RemovePartialsOf(scratch)
	pages := folder.PartialName(scratch)
	defer func() { err = errors.Join(err, os.RemoveAll(pages)) }()
	g, err := site.GuardOnce(ws, opts.Sources)
	if err == nil {
		report.Site, err = site.Build(ctx, ws, site.Options{Out: pages, Guard: g, Library: opts.Library})
	}
	if err != nil {
		return report, err
	}
	save := g.Remember("snapshot")
	defer func() { err = errors.Join(err, save()) }()
	holdings, err := holdingsOf(ctx, ws, g, opts.Library)
	if err != nil {
		return report, err
	}
	made := &holdings.Snapshot
	created, err := time.Parse(time.RFC3339, made.CreatedAt)
	if err != nil {
		return report, err
	}
	p := &packer{bag: bag.NewWriter(out, created), guard: g, check: payloadCheck(ctx, g)}
	if guard.PolicyLeftOut(ws.Folder()) {
		p.leftOut = append(p.leftOut, policyOmission)
	}
	if err := p.admitTree(ctx, siteFolder, os.DirFS(pages)); err != nil {
		return report, err
	}
	if err := holdings.Each(ctx, p.admitInput); err != nil {
		return report, err
	}
	made.Renamed, made.LeftOut = p.renamed, append(made.LeftOut, p.leftOut...)
	title := cmp.Or(ws.Settings().Title, "Paper audits")
	if err := errors.Join(p.admitMethod(ctx), p.describe(title, opts.Licence, made)); err != nil {
		return report, err
	}
	if err := cmp.Or(ctx.Err(), g.Stop(p.problems)); err != nil {
		return report, err
	}
	report.Snapshot, report.Unknown, report.Files, report.Size = made, holdings.Unknown, len(p.files), p.bag.Size()
	return report, p.bag.Close([]bag.Field{
		{Label: "Bag-Software-Agent", Value: "paperaudit " + made.Program},
		{Label: "Bagging-Date", Value: created.Format(time.DateOnly)},
		{Label: "External-Description", Value: title},
		{Label: "License", Value: cmp.Or(opts.Licence, crate.NoLicence)},
	})
}

var policyOmission = schemas.SnapshotFile{File: schemas.IPPolicyFile, Reason: "it names what must not be published"}

// payloadCheck judges the workspace's files under their own names, so that a message says what to mend.
func payloadCheck(ctx context.Context, g *guard.Guard) func(string, []byte) []schemas.Diagnostic {
	return func(name string, data []byte) []schemas.Diagnostic {
		switch folder, inner, _ := strings.Cut(name, "/"); folder {
		case workspaceFolder:
			return g.Check(ctx, inner, data)
		case siteFolder, methodFolder:
			return nil // The build has judged the one, and the other is the program's own text.
		default:
			return g.CheckOutput(ctx, name, data)
		}
	}
}

// admit is the one way into a snapshot's payload. Once a file has been refused, the rest are only judged.
func (p *packer) admit(name string, data []byte) error {
	if p.problems = append(p.problems, p.check(name, data)...); len(p.problems) > 0 {
		return nil
	}
	p.files = append(p.files, crate.File{Name: name, SHA256: folder.Sum(data), Size: len(data)})
	return p.bag.Add(name, data)
}

// admitInput takes a file of the workspace, under a plain name if its own would not travel.
func (p *packer) admitInput(name string, data []byte) error {
	if name == schemas.IPPolicyFile {
		p.leftOut = append(p.leftOut, policyOmission)
		return nil
	} else if !p.guard.Embeds(name) {
		p.leftOut = append(p.leftOut, schemas.SnapshotFile{File: name, Reason: "the passport does not let it be embedded"})
		return nil
	}
	keptAs := name
	if !p.bag.Accepts(workspaceFolder + "/" + name) {
		p.problems = append(p.problems, p.check(workspaceFolder+"/"+name, data)...)
		keptAs = "renamed/" + folder.Sum([]byte(name))[:16]
		if extension := path.Ext(name); p.bag.Accepts(workspaceFolder + "/" + keptAs + extension) {
			keptAs += extension
		}
		p.renamed = append(p.renamed, schemas.SnapshotRename{File: name, KeptAs: keptAs})
	}
	return p.admit(workspaceFolder+"/"+keptAs, data)
}

func (p *packer) admitTree(ctx context.Context, folder string, tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err = cmp.Or(err, ctx.Err()); err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		return p.admit(folder+"/"+name, data)
	})
}

func (p *packer) admitMethod(ctx context.Context) error {
	err := errors.Join(p.admitTree(ctx, methodFolder+"/schemas", schemas.Files()), p.admit(methodFolder+"/rubric.md", corpus.Rubric()))
	prompts := pipeline.Prompts()
	for _, step := range slices.Sorted(maps.Keys(prompts)) {
		err = errors.Join(err, p.admit(methodFolder+"/prompts/"+step+".md", []byte(prompts[step])))
	}
	return err
}

// describe adds the files that speak of all the others.
func (p *packer) describe(title, licence string, made *schemas.Snapshot) error {
	data, err := schemas.Encode(made)
	if err != nil {
		return err
	}
	if err := p.admit(workspaceFolder+"/"+paths.Snapshot, data); err != nil {
		return err
	}
	description := "An audit of research papers, made with paperaudit: a static site, and every input to it. " +
		"The audit can be wrong; each statement in it leads to the paper's own words."
	data, err = crate.Crate{Name: title, Description: description, Licence: licence, Snapshot: made, Folders: snapshotFolders, Files: p.files}.Encode()
	if err != nil {
		return err
	}
	return p.admit(crate.MetadataFile, data)
}
