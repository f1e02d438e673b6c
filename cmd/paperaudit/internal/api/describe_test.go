package api_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// description has a line for each thing that another program can rely on, without the names of parameters.
// It follows aliases and signatures into our internal packages, since what they lead to is within reach too.
type description struct {
	lines []string
	seen  map[string]bool
	// aliases has the public name of an internal type, whose own name is free to change.
	aliases map[types.Object]string
}

func describe(packages []*types.Package) []string {
	d := description{seen: map[string]bool{}, aliases: map[types.Object]string{}}
	var exported []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				exported = append(exported, object)
			}
		}
	}
	for _, object := range exported {
		name, isType := object.(*types.TypeName)
		if target, isNamed := types.Unalias(object.Type()).(*types.Named); isType && isNamed && name.IsAlias() && strings.Contains(target.String(), "/internal/") {
			d.aliases[target.Obj()] = d.nameOf(name)
		}
	}
	for _, object := range exported {
		d.object(object)
	}
	slices.Sort(d.lines)
	return d.lines
}

func (d *description) add(name, what string) { d.lines = append(d.lines, name+" "+what) }

func (d *description) nameOf(object types.Object) string {
	if alias, found := d.aliases[object]; found {
		return alias
	}
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Name() + "." + object.Name()
}

func (d *description) object(object types.Object) {
	written := d.write(object.Type())
	switch object := object.(type) {
	case *types.Const:
		d.add(d.nameOf(object), "const "+written)
	case *types.Var:
		d.add(d.nameOf(object), "var "+written)
	case *types.Func:
		d.add(d.nameOf(object), written)
	case *types.TypeName:
		if object.IsAlias() && !strings.HasPrefix(written, d.nameOf(object)) {
			d.add(d.nameOf(object), "= "+written)
		}
	}
}

// write spells a type, and describes those of ours that it mentions.
func (d *description) write(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		d.declaration(t.Origin())
		return d.nameOf(t.Obj()) + bracketed(d.writeAll(t.TypeArgs()))
	case *types.Pointer:
		return "*" + d.write(t.Elem())
	case *types.Slice:
		return "[]" + d.write(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.write(t.Elem()))
	case *types.Map:
		return "map[" + d.write(t.Key()) + "]" + d.write(t.Elem())
	case *types.Signature:
		return d.signature(t)
	case *types.Interface:
		// One line has them all, since a further method would break whoever implements it.
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+" "+d.write(method.Type()))
		}
		if t.IsMethodSet() {
			return "interface{" + strings.Join(methods, "; ") + "}"
		}
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func (d *description) writeAll(list *types.TypeList) (written []string) {
	for t := range list.Types() {
		written = append(written, d.write(t))
	}
	return written
}

func bracketed(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func (d *description) typeParameters(list *types.TypeParamList) string {
	var written []string
	for parameter := range list.TypeParams() {
		written = append(written, parameter.String()+" "+d.write(parameter.Constraint()))
	}
	return bracketed(written)
}

func (d *description) signature(s *types.Signature) string {
	tuple := func(variables *types.Tuple) (written []string) {
		for variable := range variables.Variables() {
			written = append(written, d.write(variable.Type()))
		}
		return written
	}
	parameters := tuple(s.Params())
	if last := len(parameters) - 1; s.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	results := strings.Join(tuple(s.Results()), ", ")
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(fmt.Sprintf("func%s(%s) %s", d.typeParameters(s.TypeParams()), strings.Join(parameters, ", "), results))
}

func (d *description) declaration(t *types.Named) {
	name, from := d.nameOf(t.Obj()), t.Obj().Pkg()
	if from == nil || !strings.HasPrefix(from.Path(), "paperaudit/") || d.seen[from.Path()+name] {
		return
	}
	d.seen[from.Path()+name] = true
	kind := "struct"
	if fields, isStruct := t.Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				d.add(name+"."+field.Name(), "embedded "+d.write(field.Type()))
			} else if field.Exported() {
				d.add(name+"."+field.Name(), "field "+d.write(field.Type()))
			}
		}
	} else {
		kind = d.write(t.Underlying())
	}
	d.add(name, "type"+d.typeParameters(t.TypeParams())+" "+kind)
	onValues := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := selection.Obj(); method.Exported() && onValues.Lookup(from, method.Name()) != nil {
			d.add(name+"."+method.Name(), "method "+d.write(method.Type()))
		} else if method.Exported() {
			d.add(name+"."+method.Name(), "pointer method "+d.write(method.Type()))
		}
	}
}
