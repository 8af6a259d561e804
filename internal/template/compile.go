// Package template is the template language: Go's text/template, with missing values, limits, and output that
// keeps what the author wrote apart from what the data supplied.
//
// A template is rewritten once, when it is compiled, so that every action, loop and call goes through a hook of
// the Run. That is where output is collected and the limits are checked: a running template cannot be cancelled.
package template

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/phaseline/phaseline/internal/template/functions"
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

// Template is one compiled text. It is safe for concurrent use.
type Template struct {
	// field is the path of the text, which starts every error.
	field     string
	text      string
	trees     map[string]*parse.Tree
	functions []string
	shapes    func() *shapes
	// pipelines and dots are empty unless the text generates values.
	pipelines []pipeline
	// dots numbers each named template's argument.
	dots map[string]int
}

// Compile compiles the text of a field.
func Compile(field, text string) (*Template, error) {
	t := &Template{field: field, text: text, trees: map[string]*parse.Tree{}, shapes: sync.OnceValue(newShapes)}
	if t.isLiteral() {
		return t, nil
	}
	if err := t.parse(rootName, rewriter{exists: functions.Exists, builtIn: []string{"and", "or", "not"}}); err != nil {
		return nil, err
	}
	t.traceFlow()
	for _, tree := range t.trees {
		track(tree.Root, t.pipelines != nil)
	}
	return t, nil
}

func (t *Template) parse(name string, w rewriter) error {
	root := parse.New(name)
	root.Mode = parse.SkipFuncCheck
	if _, err := root.Parse(t.text, "", "", t.trees); err != nil {
		return t.explain(err)
	}

	w.used = map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(t.trees)) {
		w.list(t.trees[name].Root)
	}
	if w.fault != nil {
		return t.at(1+strings.Count(t.text[:w.faultAt], "\n"), w.fault)
	}
	t.functions = slices.Sorted(maps.Keys(w.used))
	return nil
}

func (t *Template) isLiteral() bool { return !strings.Contains(t.text, "{{") }

// rewriter puts the hooks into a parse tree, and finds the functions that it uses.
type rewriter struct {
	exists func(name string) bool
	// builtIn are the functions that are left to text/template.
	builtIn []string

	used    map[string]bool
	nesting int
	fault   error
	faultAt parse.Pos
}

func (w *rewriter) refuse(at parse.Pos, fault error) {
	if w.fault == nil {
		w.fault, w.faultAt = fault, at
	}
}

func (w *rewriter) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	var nodes []parse.Node
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			w.pipe(node.Pipe)
			if len(node.Pipe.Decl) == 0 {
				last := stringNode(node.Pos, lastFunction(node.Pipe))
				node.Pipe.Cmds = append(node.Pipe.Cmds, command(node.Pos, hookEmit, last))
			}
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

func lastFunction(pipe *parse.PipeNode) string {
	last := pipe.Cmds[len(pipe.Cmds)-1]
	if inner, ok := last.Args[0].(*parse.PipeNode); ok {
		return lastFunction(inner)
	}
	return functionOf(last)
}

func (w *rewriter) branch(branch *parse.BranchNode) {
	if w.nesting == maxNesting {
		w.refuse(branch.Pos, errTooNested)
		return
	}
	w.nesting++
	w.pipe(branch.Pipe)
	w.list(branch.List)
	w.list(branch.ElseList)
	w.nesting--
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
			// Nothing else would check the result of a method call.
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
		if head, ok := node.Node.(*parse.IdentifierNode); ok && !w.exists(head.Ident) {
			// strings.ToUpper is one function, not a field of another's result.
			head.Ident += "." + node.Field[0]
			node.Field = node.Field[1:]
		}
		node.Node = w.operand(node.Node)
		if len(node.Field) == 0 {
			return node.Node
		}
	}
	return node
}

func (w *rewriter) function(node *parse.IdentifierNode) {
	switch {
	case w.exists(node.Ident):
		w.used[node.Ident] = true
		node.Ident = strings.ReplaceAll(node.Ident, ".", separator)
	case !slices.Contains(w.builtIn, node.Ident):
		w.refuse(node.Pos, fmt.Errorf("function %q is not defined", node.Ident))
	}
}

func command(pos parse.Pos, hook string, args ...parse.Node) *parse.CommandNode {
	head := []parse.Node{parse.NewIdentifier(hook).SetPos(pos)}
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: append(head, args...)}
}

func statement(pos parse.Pos, hook string, args ...parse.Node) parse.Node {
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: pos, Pipe: call(pos, hook, args...)}
}
