package pdfium

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"unicode/utf16"

	gopdfium "github.com/klippa-app/go-pdfium"
	"github.com/tetratelabs/wazero/api"
)

// scratchBytes holds the out-parameters of one call, names and titles included.
const scratchBytes = 4096

// module is one instance of PDFium, called through its C interface.
//
// go-pdfium's own methods allocate guest memory and a UUID for most calls,
// which at five calls a character costs more than parsing the page does.
// A call that traps panics with a [trap], which [module.guard] turns into an error.
type module struct {
	instance  gopdfium.Pdfium
	lookUp    reflect.Value
	functions map[string]*function
	memory    api.Memory
	limit     uint32
	scratch   uint64
	stack     [12]uint64
	// failure is set once a call has trapped, after which the heap is not to be trusted.
	failure error
}

// function is one of PDFium's exports.
type function struct {
	module *module
	export api.Function
}

type trap struct{ cause error }

// bind reaches the wazero module behind an instance. go-pdfium exports the way
// to it, but with types of an internal package, hence the reflection.
func bind(instance gopdfium.Pdfium, limit uint32) (*module, error) {
	guest := reflect.Indirect(reflect.ValueOf(instance.GetImplementation())).FieldByName("Module")
	memory, ok := reflect.TypeAssert[api.Memory](guest.MethodByName("Memory").Call(nil)[0].Elem())
	if !ok {
		return nil, errors.Join(errors.New("go-pdfium does not expose its memory"), instance.Close())
	}
	return &module{
		instance: instance, lookUp: guest.MethodByName("ExportedFunction"),
		functions: map[string]*function{}, memory: memory, limit: limit,
	}, nil
}

func (m *module) function(name string) *function {
	f := m.functions[name]
	if f == nil {
		export, ok := m.lookUp.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(api.Function)
		if !ok {
			panic(trap{fmt.Errorf("PDFium does not export %s", name)})
		}
		f = &function{m, export}
		m.functions[name] = f
	}
	return f
}

// call returns the result as a pointer, handle or truth value.
func (f *function) call(args ...uint64) uint64 { return f.raw(args...) & math.MaxUint32 }

func (f *function) raw(args ...uint64) uint64 {
	stack := f.module.stack[:]
	copy(stack, args)
	if err := f.export.CallWithStack(context.Background(), stack); err != nil {
		panic(trap{err})
	}
	return stack[0]
}

func (m *module) call(name string, args ...uint64) uint64 { return m.function(name).call(args...) }

// callInt is for results that may be negative.
func (m *module) callInt(name string, args ...uint64) int {
	return int(api.DecodeI32(m.call(name, args...)))
}

// guard runs work, which may call the module.
func (m *module) guard(work func() error) (err error) {
	if m.failure != nil {
		return m.failure
	}
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		if _, ok := cause.(trap); !ok {
			panic(cause)
		}
		// PDFium aborts when an allocation fails, and its vectors grow by doubling.
		m.failure = errCrashed
		if m.memory.Size() > m.limit/2 {
			m.failure = errTooLarge
		}
		err = m.failure
	}()
	return work()
}

// bytes is a view of guest memory that holds until the next call.
func (m *module) bytes(address uint64, length int) []byte {
	view, ok := m.memory.Read(uint32(address), uint32(length))
	if !ok {
		panic(trap{errors.New("address out of range")})
	}
	return view
}

// float32At, float64At and uint32At read the scratch area as an array.
func (m *module) float32At(index int) float64 {
	return float64(math.Float32frombits(m.uint32At(index)))
}

func (m *module) float64At(index int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(m.bytes(m.scratch+8*uint64(index), 8)))
}

func (m *module) uint32At(index int) uint32 {
	return binary.LittleEndian.Uint32(m.bytes(m.scratch+4*uint64(index), 4))
}

// fillFour calls a function whose last four parameters point at values of the given width in bytes.
func (m *module) fillFour(name string, handle, width uint64) bool {
	return m.call(name, handle, m.scratch, m.scratch+width, m.scratch+2*width, m.scratch+3*width) != 0
}

// wideString decodes length bytes of terminated UTF-16 at the start of the scratch area.
// PDFium writes nothing when a string is longer than the room for it.
func (m *module) wideString(length, room int) string {
	if length <= 2 || length > room {
		return ""
	}
	data := m.bytes(m.scratch, length-2)
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
