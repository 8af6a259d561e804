package chart

import (
	"slices"
	"text/template/parse"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Vocabulary has the words of a chart's templates.
type Vocabulary struct {
	// Fields are the names that follow a dot or are looked up as keys, and Strings the quoted texts.
	Fields, Strings sets.Set[string]
	// Compared are the Strings that a value may be compared with, and so select a branch.
	Compared sets.Set[string]
}

func newVocabulary() Vocabulary {
	return Vocabulary{Fields: sets.New[string](), Strings: sets.New[string](), Compared: sets.New[string]()}
}

// comparing has list for the usual has X (list "a" "b").
var comparing = []string{"eq", "ne", "has", "contains", "hasPrefix", "hasSuffix", "list", "tuple"}

// selecting are the functions that take the key of a map, as for one with a dot or a dash.
var selecting = []string{"index", "get", "hasKey", "dig", "pluck"}

// learn takes the words of one command. The zero Vocabulary learns none.
func (v Vocabulary) learn(command *parse.CommandNode) {
	if v.Fields == nil {
		return
	}
	for _, arg := range command.Args {
		switch arg := arg.(type) {
		case *parse.FieldNode:
			v.Fields.Insert(arg.Ident...)
		case *parse.VariableNode:
			v.Fields.Insert(arg.Ident[1:]...)
		case *parse.ChainNode:
			v.Fields.Insert(arg.Field...)
		case *parse.StringNode:
			v.Strings.Insert(arg.Text)
			if slices.Contains(comparing, functionOf(command)) {
				v.Compared.Insert(arg.Text)
			}
			if slices.Contains(selecting, functionOf(command)) {
				v.Fields.Insert(arg.Text)
			}
		}
	}
}

// functionOf returns the name of the function that a command calls, or "".
func functionOf(command *parse.CommandNode) string {
	if name, isCall := command.Args[0].(*parse.IdentifierNode); isCall {
		return name.Ident
	}
	return ""
}
