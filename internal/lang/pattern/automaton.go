package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode/utf8"
)

// maxStates bounds an automaton at about a megabyte. Past it, the automaton starts afresh.
const maxStates = 3000

// automaton finds where a match may begin, at one look-up in a table for each byte. It follows
// the threads of Go's own program for the expression, and remembers each step that it has worked out.
type automaton struct {
	program *syntax.Prog

	mutex  sync.Mutex
	states []state
	ids    map[state]stateID
	// ascii and wide have the steps that are known, by state and rune.
	ascii [][utf8.RuneSelf]stateID
	wide  map[wideStep]stateID
}

// state is how things stand between two runes.
type state struct {
	// threads are the instructions at which the matches under way go on: sorted, and four bytes each.
	threads string
	// before is a rune that \b and ^ treat as they do the last one.
	before rune
}

type stateID uint16

// The states up to afterOther have no match under way.
const (
	unknown stateID = iota
	matched
	// failed is for an expression that matches only at the start, and did not.
	failed
	atStart
	afterLine
	afterWord
	afterOther
)

const endOfText = -1

type wideStep struct {
	from stateID
	over rune
}

func newAutomaton(expression string) *automaton {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		panic(err)
	}
	program, _ := syntax.Compile(tree.Simplify()) // It never fails.
	a := &automaton{program: program}
	a.reset()
	return a
}

func (a *automaton) reset() {
	a.states, a.ascii = make([]state, atStart), make([][utf8.RuneSelf]stateID, atStart)
	a.ids, a.wide = map[state]stateID{}, map[wideStep]stateID{}
	for _, before := range []rune{endOfText, '\n', 'a', ' '} {
		a.idOf(state{before: before})
	}
}

func (a *automaton) idOf(s state) stateID {
	id, known := a.ids[s]
	if !known {
		id = stateID(len(a.states))
		a.ids[s], a.states, a.ascii = id, append(a.states, s), append(a.ascii, [utf8.RuneSelf]stateID{})
	}
	return id
}

// earliest says whether a match begins at or after an offset, and gives an offset before which none does.
func (a *automaton) earliest(text string, from int) (begin int, found bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	now := atStart
	if from > 0 {
		now = a.idOf(state{before: kindOf(rune(text[from-1]))})
	}
	for at := from; at < len(text); {
		if now <= afterOther {
			begin = at
		}
		next, width := unknown, 1
		if b := text[at]; b < utf8.RuneSelf {
			next = a.ascii[now][b]
		}
		if next < atStart {
			var r rune
			r, width = utf8.DecodeRuneInString(text[at:])
			if next = a.after(now, r); next < atStart {
				return begin, next == matched
			}
		}
		now, at = next, at+width
	}
	if now <= afterOther {
		begin = len(text)
	}
	return begin, a.after(now, endOfText) == matched
}

// after takes a step, from memory if it can.
func (a *automaton) after(from stateID, r rune) (to stateID) {
	isASCII := r >= 0 && r < utf8.RuneSelf
	if isASCII {
		to = a.ascii[from][r]
	} else {
		to = a.wide[wideStep{from, r}]
	}
	if to != unknown {
		return to
	}
	if len(a.states) >= maxStates || len(a.wide) >= 10*maxStates {
		current := a.states[from]
		a.reset()
		from = a.idOf(current)
	}
	if to = a.step(a.states[from], r); isASCII {
		a.ascii[from][r] = to
	} else {
		a.wide[wideStep{from, r}] = to
	}
	return to
}

// step lets each thread, and a new one, try a rune.
func (a *automaton) step(from state, r rune) stateID {
	pending := append(make([]uint32, 0, 64), uint32(a.program.Start))
	for pc := range slices.Chunk([]byte(from.threads), 4) {
		pending = append(pending, binary.LittleEndian.Uint32(pc))
	}
	survivors, seen := make([]uint32, 0, 32), make([]bool, len(a.program.Inst))
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch instruction := &a.program.Inst[pc]; instruction.Op {
		case syntax.InstMatch:
			return matched
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, instruction.Out, instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, instruction.Out)
		case syntax.InstEmptyWidth:
			if instruction.MatchEmptyWidth(from.before, r) {
				pending = append(pending, instruction.Out)
			}
		default:
			if instruction.MatchRune(r) {
				survivors = append(survivors, instruction.Out)
			}
		}
	}
	if r == endOfText || len(survivors) == 0 && a.program.StartCond()&syntax.EmptyBeginText != 0 {
		return failed
	}
	slices.Sort(survivors)
	threads, _ := binary.Append(nil, binary.LittleEndian, slices.Compact(survivors)) // A slice of numbers always has a size.
	return a.idOf(state{string(threads), kindOf(r)})
}

func kindOf(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}
