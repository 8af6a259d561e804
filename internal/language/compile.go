// Package language is the template language: Go's text/template, with missing values, limits, and output that
// keeps what the author wrote apart from what the data supplied. It knows nothing of clusters.
//
// A template is rewritten once, when it is compiled, so that every action, loop and call goes through a hook of
// the Run. That is where output is collected and the limits are checked: a running template cannot be cancelled.
package language

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/phaseline/phaseline/internal/language/functions"
)

const (
	rootName = "t"
	// separator stands for the dot in a function's name, which text/template does not allow.
	separator = "__"

	hookEmit  = "_emit"
	hookCheck = "_check"
	hookRange = "_range"
	hookTick  = "_tick"
	hookEnter = "_enter"
	hookLeave = "_leave"
)

// shortCircuit are the functions that text/template keeps.
var shortCircuit = []string{"and", "or", "not"}

// Template is one compiled text. It is safe for concurrent use.
type Template struct {
	// field says where the text stands. Every error starts with it.
	field string
	text  string
	// trees is empty for a text without actions.
	trees     map[string]*parse.Tree
	functions []string
}

// Compile compiles the text that stands in a field.
func Compile(field, text string) (*Template, error) {
	t := &Template{field: field, text: text, trees: map[string]*parse.Tree{}}
	if t.IsLiteral() {
		return t, nil
	}
	root := parse.New(rootName)
	root.Mode = parse.SkipFuncCheck
	if _, err := root.Parse(text, "", "", t.trees); err != nil {
		return nil, t.explain(err)
	}

	w := rewriter{used: map[string]bool{}}
	for _, name := range slices.Sorted(maps.Keys(t.trees)) {
		w.list(t.trees[name].Root)
	}
	if w.unknown != nil {
		line := 1 + strings.Count(text[:w.unknown.Pos], "\n")
		return nil, t.at(line, fmt.Errorf("function %q is not defined", w.unknown.Ident))
	}
	t.functions = slices.Collect(maps.Keys(w.used))
	return t, nil
}

// IsLiteral reports whether the text has no action.
func (t *Template) IsLiteral() bool { return !strings.Contains(t.text, "{{") }

// rewriter puts the hooks into a parse tree, and finds the functions that it uses.
type rewriter struct {
	used    map[string]bool
	unknown *parse.IdentifierNode
}

func (w *rewriter) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	var nodes []parse.Node
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			w.action(node)
		case *parse.IfNode:
			w.branch(&node.BranchNode)
		case *parse.WithNode:
			w.branch(&node.BranchNode)
		case *parse.RangeNode:
			w.branch(&node.BranchNode)
			node.Pipe.Cmds = append(node.Pipe.Cmds, command(node.Pos, hookRange))
			node.List.Nodes = slices.Insert(node.List.Nodes, 0, statement(node.Pos, hookTick))
		case *parse.TemplateNode:
			w.pipe(node.Pipe)
			nodes = append(nodes, statement(node.Pos, hookEnter), node, statement(node.Pos, hookLeave))
			continue
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
}

func (w *rewriter) action(action *parse.ActionNode) {
	w.pipe(action.Pipe)
	if len(action.Pipe.Decl) == 0 {
		name := lastFunction(action.Pipe)
		last := &parse.StringNode{NodeType: parse.NodeString, Pos: action.Pos, Quoted: fmt.Sprintf("%q", name), Text: name}
		action.Pipe.Cmds = append(action.Pipe.Cmds, command(action.Pos, hookEmit, last))
	}
}

func lastFunction(pipe *parse.PipeNode) string {
	switch head := pipe.Cmds[len(pipe.Cmds)-1].Args[0].(type) {
	case *parse.IdentifierNode:
		return strings.ReplaceAll(head.Ident, separator, ".")
	case *parse.PipeNode:
		return lastFunction(head)
	}
	return ""
}

func (w *rewriter) branch(branch *parse.BranchNode) {
	w.pipe(branch.Pipe)
	w.list(branch.List)
	w.list(branch.ElseList)
}

func (w *rewriter) pipe(pipe *parse.PipeNode) {
	if pipe == nil {
		return
	}
	var commands []*parse.CommandNode
	for n, cmd := range pipe.Cmds {
		for i, arg := range cmd.Args {
			cmd.Args[i] = w.operand(arg)
		}
		commands = append(commands, cmd)
		if _, isFunction := cmd.Args[0].(*parse.IdentifierNode); !isFunction && (len(cmd.Args) > 1 || n > 0) {
			// It is a method, such as a time's Format, whose result nothing else would check.
			commands = append(commands, command(cmd.Pos, hookCheck))
		}
	}
	pipe.Cmds = commands
}

func (w *rewriter) operand(node parse.Node) parse.Node {
	switch node := node.(type) {
	case *parse.PipeNode:
		w.pipe(node)
	case *parse.IdentifierNode:
		w.function(node)
	case *parse.ChainNode:
		if head, ok := node.Node.(*parse.IdentifierNode); ok && !functions.Exists(head.Ident) {
			// strings.ToUpper is one function, not a field of another's result.
			head.Ident, node.Field = head.Ident+"."+node.Field[0], node.Field[1:]
		}
		if node.Node = w.operand(node.Node); len(node.Field) == 0 {
			return node.Node
		}
	}
	return node
}

func (w *rewriter) function(node *parse.IdentifierNode) {
	switch {
	case functions.Exists(node.Ident):
		w.used[node.Ident] = true
		node.Ident = strings.ReplaceAll(node.Ident, ".", separator)
	case w.unknown == nil && !slices.Contains(shortCircuit, node.Ident):
		w.unknown = node
	}
}

func command(pos parse.Pos, hook string, args ...parse.Node) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: append([]parse.Node{parse.NewIdentifier(hook).SetPos(pos)}, args...)}
}

func statement(pos parse.Pos, hook string) parse.Node {
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: pos, Cmds: []*parse.CommandNode{command(pos, hook)}}
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: pos, Pipe: pipe}
}
