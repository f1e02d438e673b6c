package library

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

// outline is the plan Markdown, which gives batches their titles, slugs and nodes.
type outline struct {
	file     string
	batches  []*outlined
	problems []schemas.Diagnostic
}

type round struct {
	number                  int
	title, theme, subdomain string
}

// outlined is what the plan says of one batch.
type outlined struct {
	id, title, slug string
	round           round
	// sources is prose that says what to look for.
	sources  string
	nodes    []schemas.PlanNode
	line     int
	declared string
}

func (l *Library) outline() (*outline, error) {
	for _, at := range l.outlines {
		data, err := at.read()
		if err != nil {
			return nil, err
		}
		if data == nil {
			continue
		}
		text, err := textenc.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("cannot read the plan %s: %w. %s", at.path(), err, textenc.Remedy)
		}
		return parseOutline(at.path(), text), nil
	}
	missing := &outline{file: l.outlines[0].path()}
	if l.outlineNamed {
		missing.warn(0, "there is no such plan, so batches have no titles, slugs or nodes", "Correct --plan or AKMS_PLAN_MD.")
	}
	return missing, nil
}

func (o *outline) warn(line int, message, remedy string) {
	o.problems = append(o.problems, schemas.Diagnostic{
		Severity: schemas.LevelWarning, Rule: "plan", File: o.file, Line: line, Column: min(line, 1), Message: message, Remedy: remedy,
	})
}

var (
	roundHeading = pattern.MustCompile(`(?i)^#\s*Round\s+(\d{1,6})\b\s*[:—–-]?\s*(.*?)[\s#]*$`)
	batchHeading = pattern.MustCompile(`(?i)^##\s*(R\d+_B\d+\w*)(?:\s*[—–:-]+\s*|\s+|$)(.*?)\s*(?:\((\d+) nodes?\))?[\s#]*$`)
	// nearHeading matches what was surely meant to open a batch.
	nearHeading = pattern.MustCompile(`(?i)^#+\s*(?:\W*R\d+\W?_?B\d+|.*\(\d+ nodes?\))`)
	boldField   = pattern.MustCompile(`^(?:[-*] )?\*\*([^*:]+)(?::\*\*|\*\*:)\s*(.*)`)
	backticked  = pattern.MustCompile("`([^`]+)`")
)

type outlineParser struct {
	*outline
	line  int
	round round
	// batch is nil between batches. A round's fields count until its first batch.
	batch        *outlined
	inRoundIntro bool
	// columns is the header of the table that is being read, and tableRead says that an earlier one gave the nodes.
	columns   []string
	tableRead bool
	seen      map[string]int
}

func parseOutline(file, text string) *outline {
	p := outlineParser{outline: &outline{file: file}, seen: map[string]int{}}
	fenced := false
	for line := range strings.Lines(text) {
		p.line++
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			fenced = !fenced
		} else if !fenced {
			p.read(line)
		}
	}
	slugs := map[string]string{}
	for _, batch := range p.batches {
		if batch.declared != "" && batch.declared != strconv.Itoa(len(batch.nodes)) {
			p.warn(batch.line, fmt.Sprintf("the heading of %s counts %s nodes, and its table has %d", batch.id, batch.declared, len(batch.nodes)),
				"Correct the heading or the table.")
		}
		if other := slugs[caseless(batch.slug)]; other != "" && batch.slug != "" {
			p.warn(batch.line, fmt.Sprintf("%s has the PDF folder of %s, so it is given another", batch.id, other), "Give each batch its own folder.")
		}
		slugs[caseless(batch.slug)] = batch.id
	}
	schemas.SortDiagnostics(p.problems)
	return p.outline
}

func (p *outlineParser) read(line string) {
	if p.batch != nil && strings.Contains(line, "|") && !strings.HasPrefix(line, "##") && !boldField.MatchString(line) {
		p.readRow(line)
		return
	}
	p.columns, p.tableRead = nil, p.batch != nil && len(p.batch.nodes) > 0
	if match := roundHeading.FindStringSubmatch(line); match != nil {
		number, _ := strconv.Atoi(match[1])
		p.round, p.batch, p.inRoundIntro = round{number: number, title: match[2]}, nil, true
	} else if match := batchHeading.FindStringSubmatch(line); match != nil {
		p.openBatch(&outlined{id: match[1], title: match[2], declared: match[3], round: p.round, line: p.line})
	} else if match := boldField.FindStringSubmatch(line); match != nil {
		p.readField(strings.ToLower(strings.TrimSpace(match[1])), match[2])
	} else if line == "---" {
		p.batch = nil
	} else if nearHeading.MatchString(line) {
		p.batch = nil
		p.warn(p.line, "this heading opens no batch, and what follows it is ignored", "Write it as: ## R1_B2 — Title (3 nodes)")
	}
}

func (p *outlineParser) openBatch(batch *outlined) {
	p.batch, p.inRoundIntro, p.tableRead = batch, false, false
	if first := p.seen[batch.id]; first != 0 {
		p.warn(p.line, fmt.Sprintf("the batch %s is on line %d too, and only that one counts", batch.id, first), "Give each batch its own id.")
		return
	}
	p.batches, p.seen[batch.id] = append(p.batches, batch), p.line
}

func (p *outlineParser) readField(name, value string) {
	switch {
	case p.inRoundIntro && name == "theme":
		p.round.theme = value
	case p.inRoundIntro && name == "subdomain":
		p.round.subdomain = value
	case p.batch == nil:
	case name == "sources" || name == "zotsums":
		p.batch.sources += " " + value
	case strings.HasPrefix(name, "pdf folder") && value != "":
		if p.batch.slug = path.Base(slashed(firstCode(value))); strings.Trim(p.batch.slug, "./") == "" {
			p.warn(p.line, fmt.Sprintf("%s names no folder, so the batch's id is used", value), "End it with the folder's name.")
			p.batch.slug = ""
		}
	}
}

// firstCode is the first span in backticks, or else all of the text.
func firstCode(text string) string {
	if match := backticked.FindStringSubmatch(text); match != nil {
		return strings.TrimSpace(match[1])
	}
	return text
}

func (p *outlineParser) readRow(line string) {
	cells := strings.Split(strings.TrimPrefix(strings.ReplaceAll(line, `\|`, "\x00"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, "\x00", "|"))
	}
	if p.columns == nil {
		if slices.ContainsFunc(cells, func(cell string) bool { return fold(cell) == "node id" || fold(cell) == "id" }) {
			for _, cell := range cells {
				p.columns = append(p.columns, fold(cell))
			}
		}
		return
	}
	cell := func(column string) string {
		if at := slices.Index(p.columns, column); at >= 0 && at < len(cells) {
			return cells[at]
		}
		return ""
	}
	id := firstCode(cmp.Or(cell("node id"), cell("id")))
	if !p.tableRead && strings.Trim(id, "-: ") != "" && !strings.HasPrefix(id, "#") {
		p.batch.nodes = append(p.batch.nodes, schemas.PlanNode{ID: id, Title: cell("title"), Size: cell("size"), Status: "new"})
	}
}
