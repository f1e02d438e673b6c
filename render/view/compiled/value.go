package compiled

import (
	"reflect"
	"slices"
	"text/template/parse"

	"paperaudit/internal/lists"
)

// value is an expression, with the type of what it gives.
type value struct {
	kind reflect.Type
	get  func(r *run, dot reflect.Value) reflect.Value
}

func constant[T any](fixed T) value {
	reflected := reflect.ValueOf(fixed)
	return value{reflected.Type(), func(*run, reflect.Value) reflect.Value { return reflected }}
}

func computed[T any](compute func(*run, reflect.Value) T) value {
	return value{reflect.TypeFor[T](), func(r *run, dot reflect.Value) reflect.Value { return reflect.ValueOf(compute(r, dot)) }}
}

// refused lets the compiling go on, so that every fault is reported.
func (s scope) refused(node parse.Node, problem string) value {
	s.fault(node, problem)
	return constant("")
}

func (s scope) value(node parse.Node, arguments ...value) value {
	dot := value{s.dot, func(_ *run, dot reflect.Value) reflect.Value { return dot }}
	switch node := node.(type) {
	case *parse.PipeNode:
		if len(node.Cmds) == 1 && len(node.Decl) == 0 {
			return s.value(node.Cmds[0])
		}
	case *parse.CommandNode:
		return s.value(node.Args[0], lists.Map(node.Args[1:], func(argument parse.Node) value { return s.value(argument) })...)
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return s.path(node, dot, node.Ident, arguments)
	case *parse.VariableNode:
		for i, known := range slices.Backward(s.variables) {
			if fromTop := len(s.variables) - i; known.name == node.Ident[0] {
				start := value{known.kind, func(r *run, _ reflect.Value) reflect.Value { return r.variables[len(r.variables)-fromTop] }}
				return s.path(node, start, node.Ident[1:], arguments)
			}
		}
	case *parse.StringNode:
		return constant(node.Text)
	case *parse.NumberNode:
		if node.IsInt {
			return constant(int(node.Int64))
		}
	case *parse.IdentifierNode:
		return s.function(node, arguments)
	}
	return s.refused(node, "not supported")
}

// path follows the names of fields and methods. The arguments are those of the last.
func (s scope) path(node parse.Node, from value, names []string, arguments []value) value {
	if len(names) == 0 {
		return from
	}
	owner, name := s.path(node, from, names[:len(names)-1], nil), names[len(names)-1]
	if method, found := owner.kind.MethodByName(name); found && method.Func.IsValid() && method.Type.NumOut() == 1 {
		all := append([]value{owner}, arguments...)
		return value{method.Type.Out(0), func(r *run, dot reflect.Value) reflect.Value {
			return method.Func.Call(lists.Map(all, func(argument value) reflect.Value { return argument.get(r, dot) }))[0]
		}}
	}
	holder := owner.kind
	if holder.Kind() == reflect.Pointer {
		holder = holder.Elem()
	}
	if holder.Kind() == reflect.Struct {
		if field, found := holder.FieldByName(name); found && field.IsExported() {
			return value{field.Type, func(r *run, dot reflect.Value) reflect.Value {
				return reflect.Indirect(owner.get(r, dot)).FieldByIndex(field.Index)
			}}
		}
	}
	return s.refused(node, owner.kind.String()+" has no "+name)
}

func (s scope) function(node *parse.IdentifierNode, arguments []value) value {
	switch name, count := node.Ident, len(arguments); {
	case name == "not" && count == 1:
		return computed(func(r *run, dot reflect.Value) bool { return !isTrue(arguments[0].get(r, dot)) })
	case name == "len" && count == 1:
		return computed(func(r *run, dot reflect.Value) int { return arguments[0].get(r, dot).Len() })
	case (name == "gt" || name == "le") && count == 2:
		return computed(func(r *run, dot reflect.Value) bool {
			return arguments[0].get(r, dot).Int() > arguments[1].get(r, dot).Int() == (name == "gt")
		})
	case (name == "and" || name == "or") && count > 0:
		return firstThatIs(name == "or", arguments)
	}
	return s.refused(node, "not supported")
}

// firstThatIs gives the first of the values that is true, or else false, and failing that the last.
func firstThatIs(truth bool, values []value) value {
	kind := values[0].kind
	if slices.ContainsFunc(values, func(other value) bool { return other.kind != kind }) {
		kind = reflect.TypeFor[any]() // It can be tested and printed, but has no fields.
	}
	return value{kind, func(r *run, dot reflect.Value) (last reflect.Value) {
		for _, next := range values {
			if last = next.get(r, dot); isTrue(last) == truth {
				break
			}
		}
		return last
	}}
}

func isTrue(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return value.Len() > 0
	case reflect.Struct:
		return true
	case reflect.Interface:
		return !value.IsNil() && isTrue(value.Elem())
	default:
		return !value.IsZero()
	}
}
