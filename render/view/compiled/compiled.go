// Package compiled runs a set of html/template with the same output, in a fifth of the time.
//
// That package looks up each field by its name and calls each escaper by reflection, every time. Here it still parses the
// templates and decides how each value is escaped. The result is then compiled to closures, once for each type of data,
// which also finds a misspelt field in a branch that is never taken.
//
// It knows as much of the language as our templates use: if, with, range over a slice, and template; fields, methods,
// constants and the variables of a range; and, or, not, len, gt and le. Anything else is an error.
package compiled

import (
	"errors"
	"fmt"
	"html/template"
	"io"
	"reflect"
	"slices"
	"sync"
	"text/template/parse"
)

// Set is some templates that may call each other. It is safe for concurrent use.
type Set struct {
	source *template.Template
	// mutex guards the compiling, and the source, whose trees change as they are escaped.
	mutex    sync.Mutex
	bodies   map[definition]*step
	escapers map[string]*escaper
}

// definition is a template for one type of data.
type definition struct {
	name string
	dot  reflect.Type
}

// step writes a part of a template.
type step func(r *run, dot reflect.Value)

// run is one execution.
type run struct {
	out []byte
	// variables is a stack. Each template pushes its $, and each range what it declares.
	variables []reflect.Value
}

// New takes over the templates, which must not be used otherwise.
func New(source *template.Template) *Set {
	return &Set{source: source, bodies: map[definition]*step{}, escapers: map[string]*escaper{}}
}

// Append adds the output of the named template to out.
func (s *Set) Append(out []byte, name string, data any) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // Package reflect has no other way to refuse a nil pointer.
			err = fmt.Errorf("template %s: %v", name, cause)
		}
	}()
	body, err := s.entry(definition{name, reflect.TypeOf(data)})
	if err != nil {
		return nil, err
	}
	r := &run{out: out}
	r.call(*body, reflect.ValueOf(data))
	return r.out, nil
}

func (r *run) call(body step, dot reflect.Value) {
	r.variables = append(r.variables, dot)
	body(r, dot)
	r.variables = r.variables[:len(r.variables)-1]
}

func (s *Set) entry(of definition) (*step, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if body := s.bodies[of]; body != nil {
		return body, nil
	}
	// Only an execution has a template escaped. That it then fails for want of data is of no account.
	if err, refused := errors.AsType[*template.Error](s.source.ExecuteTemplate(io.Discard, of.name, nil)); refused {
		return nil, err
	}
	var faults []error
	body := s.compile(of, &faults)
	if len(faults) > 0 {
		clear(s.bodies)
	}
	return body, errors.Join(faults...)
}

// compile returns a pointer, since a template may call itself.
func (s *Set) compile(of definition, faults *[]error) *step {
	if s.bodies[of] == nil {
		body := new(step)
		s.bodies[of] = body
		if source := s.source.Lookup(of.name); source == nil || source.Tree == nil {
			*faults = append(*faults, fmt.Errorf("template %s is not defined, or is called inside a tag", of.name))
		} else {
			*body = scope{s, source.Tree, of.dot, []variable{{"$", of.dot}}, faults}.list(source.Tree.Root)
		}
	}
	return s.bodies[of]
}

// scope is what is known at one place in a template.
type scope struct {
	set       *Set
	tree      *parse.Tree
	dot       reflect.Type
	variables []variable
	faults    *[]error
}

type variable struct {
	name string
	kind reflect.Type
}

func (s scope) fault(node parse.Node, problem string) {
	place, source := s.tree.ErrorContext(node)
	*s.faults = append(*s.faults, fmt.Errorf("%s: %s: %s", place, source, problem))
}

func (s scope) list(list *parse.ListNode) step {
	var steps []step
	if list != nil {
		for _, node := range list.Nodes {
			steps = append(steps, s.step(node))
		}
	}
	if len(steps) == 1 {
		return steps[0]
	}
	return func(r *run, dot reflect.Value) {
		for _, step := range steps {
			step(r, dot)
		}
	}
}

func (s scope) step(node parse.Node) step {
	switch node := node.(type) {
	case *parse.TextNode:
		return func(r *run, _ reflect.Value) { r.out = append(r.out, node.Text...) }
	case *parse.ActionNode:
		return s.action(node.Pipe)
	case *parse.IfNode:
		return s.choice(&node.BranchNode)
	case *parse.WithNode:
		return s.choice(&node.BranchNode)
	case *parse.RangeNode:
		return s.loop(node)
	case *parse.TemplateNode:
		data := constant(struct{}{})
		if node.Pipe != nil {
			data = s.value(node.Pipe)
		}
		body := s.set.compile(definition{node.Name, data.kind}, s.faults)
		return func(r *run, dot reflect.Value) { r.call(*body, data.get(r, dot)) }
	}
	s.fault(node, "not supported")
	return nil
}

// choice is an if or a with.
func (s scope) choice(node *parse.BranchNode) step {
	condition, inner, movesDot := s.value(node.Pipe), s, node.NodeType == parse.NodeWith
	if movesDot {
		inner.dot = condition.kind
	}
	then, otherwise := inner.list(node.List), s.list(node.ElseList)
	return func(r *run, dot reflect.Value) {
		switch value := condition.get(r, dot); {
		case !isTrue(value):
			otherwise(r, dot)
		case movesDot:
			then(r, value)
		default:
			then(r, dot)
		}
	}
}

func (s scope) loop(node *parse.RangeNode) step {
	items, inner := s.value(&parse.PipeNode{Pos: node.Pos, Cmds: node.Pipe.Cmds}), s
	if items.kind.Kind() != reflect.Slice && items.kind.Kind() != reflect.Array {
		s.fault(node.Pipe, "not a slice")
		return nil
	}
	inner.dot = items.kind.Elem()
	// Both the index and the item are on the stack, and as many as have names take them from the end.
	declared := []variable{{kind: reflect.TypeFor[int]()}, {kind: inner.dot}}
	for i, name := range node.Pipe.Decl {
		declared[len(declared)-len(node.Pipe.Decl)+i].name = name.Ident[0]
	}
	inner.variables = slices.Concat(s.variables, declared)
	body, otherwise := inner.list(node.List), s.list(node.ElseList)
	return func(r *run, dot reflect.Value) {
		list, depth := items.get(r, dot), len(r.variables)
		for i := range list.Len() {
			item := list.Index(i)
			r.variables = append(r.variables[:depth], reflect.ValueOf(i), item)
			body(r, item)
		}
		if r.variables = r.variables[:depth]; list.Len() == 0 {
			otherwise(r, dot)
		}
	}
}
