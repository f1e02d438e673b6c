package compiled

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"reflect"
	"strconv"
	"strings"
	"text/template/parse"
)

// escaper writes values in one context. It never escapes anything itself:
// a value that needs no escaping is copied, and any other goes to html/template.
type escaper struct {
	// harmless has the bytes that the context leaves as they are.
	harmless [256]bool
	// takesHTML is set between tags.
	takesHTML bool
	// slow is {{.}}, with the context's escapers.
	slow *template.Template
}

// isHarmless is by the name of each of html/template's escapers. One that is not here is always asked.
var isHarmless = map[string]func(byte) bool{
	betweenTags:                    isText,
	"_html_template_attrescaper":   isText,
	"_html_template_urlescaper":    isUnreserved,
	"_html_template_urlnormalizer": isPath,
	"_html_template_urlfilter":     isPath,
}

const betweenTags = "_html_template_htmlescaper"

func isText(b byte) bool { return strings.IndexByte("\x00\"&'+<>", b) < 0 }

func isUnreserved(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte("-._~", b) >= 0
}

func isPath(b byte) bool { return isUnreserved(b) || b == '/' || b == '#' }

func newEscaper(commands []*parse.CommandNode) *escaper {
	e := &escaper{takesHTML: len(commands) == 1 && commands[0].String() == betweenTags, slow: template.Must(template.New("").Parse("{{.}}"))}
	_ = e.slow.Execute(io.Discard, "") // Having been escaped once, it keeps the commands that it is given.
	pipe := e.slow.Tree.Root.Nodes[0].(*parse.ActionNode).Pipe
	pipe.Cmds = append(pipe.Cmds[:1], commands...)
	for b := range e.harmless {
		e.harmless[b] = true
	}
	for _, command := range commands {
		test := isHarmless[command.String()]
		for b := range e.harmless {
			e.harmless[b] = e.harmless[b] && test != nil && test(byte(b))
		}
	}
	return e
}

// action is a value, followed by the escapers that html/template has chosen for its place.
func (s scope) action(pipe *parse.PipeNode) step {
	if len(pipe.Decl) > 0 || len(pipe.Cmds) < 2 || !strings.HasPrefix(pipe.Cmds[1].String(), "_") { // The names of escapers start so.
		s.fault(pipe, "not supported")
		return nil
	}
	printed, context := s.value(pipe.Cmds[0]), fmt.Sprint(pipe.Cmds[1:])
	if s.set.escapers[context] == nil {
		s.set.escapers[context] = newEscaper(pipe.Cmds[1:])
	}
	e, isPlain := s.set.escapers[context], printed.kind.NumMethod() == 0 // A method may be String.
	switch {
	case printed.kind == reflect.TypeFor[template.HTML]() && e.takesHTML:
		return func(r *run, dot reflect.Value) { r.out = append(r.out, printed.get(r, dot).String()...) }
	case printed.kind.Kind() == reflect.String && isPlain:
		return func(r *run, dot reflect.Value) {
			value := printed.get(r, dot)
			e.write(r, value.String(), value)
		}
	case printed.kind.Kind() == reflect.Int && isPlain:
		return func(r *run, dot reflect.Value) {
			value := printed.get(r, dot)
			e.write(r, strconv.FormatInt(value.Int(), 10), value)
		}
	}
	return func(r *run, dot reflect.Value) { e.ask(r, printed.get(r, dot)) }
}

// write takes a value with its text.
func (e *escaper) write(r *run, text string, value reflect.Value) {
	for i := range len(text) {
		if !e.harmless[text[i]] {
			e.ask(r, value)
			return
		}
	}
	if text == "" && !e.harmless['a'] { // Some contexts have their own way to write nothing.
		e.ask(r, value)
	}
	r.out = append(r.out, text...)
}

func (e *escaper) ask(r *run, value reflect.Value) {
	out := bytes.NewBuffer(r.out)
	if err := e.slow.Execute(out, value.Interface()); err != nil {
		panic(err) // Append reports it.
	}
	r.out = out.Bytes()
}
