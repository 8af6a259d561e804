package chart

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
)

// Helm's engine takes templates only as text. So each is parsed, and printed again with calls of these probes. Its
// output stays the same, and each action stays on its line, for the sake of error messages.
const (
	probePrefix = "_probe"

	// A file, a named template and the text of a tpl each enter a frame, and leave it.
	probeFile   = probePrefix + "File"
	probeDefine = probePrefix + "Define"
	probeText   = probePrefix + "Text"
	probeLeave  = probePrefix + "Leave"
	// probeWanted says whether to execute a file, and probeAt names the statement that follows.
	probeWanted = probePrefix + "Wanted"
	probeAt     = probePrefix + "At"
	// A loop shows its collection, begins each item, and ends.
	probeRange = probePrefix + "Range"
	probeItem  = probePrefix + "Item"
	probeDone  = probePrefix + "Done"
	// probeSize passes on a value that is about to be printed, and probeTpl instruments the text of a tpl.
	probeSize = probePrefix + "Size"
	probeTpl  = probePrefix + "Tpl"
)

// ownName stands for a file's full name, which depends on the alias of its chart.
const ownName = `"\x00own name"`

// maxNesting bounds nested actions, so that maxDepth times as many fit on the stack.
const maxNesting = 200

// printer writes the trees of one text.
type printer struct {
	source string
	words  Vocabulary
	// isTpl is set for the text of a tpl, which may be a user's.
	isTpl bool

	out strings.Builder
	// line is that of the output, and sourceLine that of the offset scanned in the source.
	line, sourceLine, scanned int
	nesting                   int
	// lastText is the text before the current action. labels counts the statements of each label in the current tree.
	lastText string
	labels   map[string]int
	// needsLabel is set by a call that may lead to a random value.
	needsLabel bool
	err        error
}

func instrumentFile(name, source string, words Vocabulary) ([]byte, error) {
	p := &printer{source: source, words: words}
	err := p.print(name)
	return []byte(p.out.String()), err
}

func instrumentTpl(source string) (string, error) {
	p := &printer{source: source, isTpl: true}
	err := p.print("tpl")
	return p.out.String(), err
}

func (p *printer) print(name string) error {
	root, trees := parse.New(name), map[string]*parse.Tree{}
	root.Mode = parse.SkipFuncCheck
	if _, err := root.Parse(p.source, "", "", trees); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "template: "))
	}
	maps.DeleteFunc(trees, func(_ string, tree *parse.Tree) bool { return tree == root })
	defines := slices.SortedFunc(maps.Values(trees), func(a, b *parse.Tree) int {
		return cmp.Or(cmp.Compare(a.Root.Pos, b.Root.Pos), cmp.Compare(a.Name, b.Name))
	})

	// A define cannot stand within an if.
	isOptional := !p.isTpl && len(defines) == 0 && !strings.HasPrefix(path.Base(name), "_")
	if isOptional {
		p.action("if " + probeWanted + " " + ownName)
	}
	if size := textIn(root.Root); p.isTpl {
		p.action(fmt.Sprint(probeText, " ", size))
	} else {
		p.action(fmt.Sprint(probeFile, " ", ownName, " . ", size, " ", IsTestFile(p.source)))
	}
	p.labels = map[string]int{}
	for _, node := range root.Root.Nodes {
		for ; len(defines) > 0 && defines[0].Root.Pos < node.Position(); defines = defines[1:] {
			p.define(defines[0])
		}
		p.node(node)
	}
	p.action(probeLeave)
	if isOptional {
		p.action("end")
	}
	for _, tree := range defines {
		p.define(tree)
	}
	return p.err
}

func (p *printer) define(tree *parse.Tree) {
	outer := p.labels
	p.labels = map[string]int{}
	p.action("define " + strconv.Quote(tree.Name))
	// An empty template does not replace another of its name, and has to stay empty for that.
	if parse.IsEmptyTree(tree.Root) {
		p.list(tree.Root)
	} else {
		p.action(fmt.Sprint(probeDefine, " ", strconv.Quote(tree.Name), " ", textIn(tree.Root), " ", p.isTpl))
		p.list(tree.Root)
		p.action(probeLeave)
	}
	p.action("end")
	p.labels = outer
}

func (p *printer) list(list *parse.ListNode) {
	if p.nesting++; p.nesting > maxNesting {
		p.err = fmt.Errorf("actions are nested deeper than the limit of %d", maxNesting)
		return
	}
	for _, node := range list.Nodes {
		p.node(node)
	}
	p.nesting--
}

func (p *printer) node(node parse.Node) {
	switch node := node.(type) {
	case *parse.TextNode:
		p.lastText = string(node.Text)
		p.write(p.lastText)
	case *parse.ActionNode:
		if len(node.Pipe.Decl) == 0 {
			p.statement("", node.Pipe, " | "+probeSize)
		} else {
			p.statement("", node.Pipe, "")
		}
	case *parse.IfNode:
		p.statement("if ", node.Pipe, "")
		p.branches(&node.BranchNode)
	case *parse.WithNode:
		p.statement("with ", node.Pipe, "")
		p.branches(&node.BranchNode)
	case *parse.RangeNode:
		p.statement("range ", node.Pipe, " | "+probeRange)
		p.action(fmt.Sprint(probeItem, " ", textIn(node.List)))
		p.branches(&node.BranchNode)
		p.action(probeDone)
	case *parse.TemplateNode:
		p.needsLabel = true
		p.statement("template "+strconv.Quote(node.Name)+" ", cmp.Or(node.Pipe, &parse.PipeNode{Pos: node.Pos}), "")
	default:
		p.write(node.String())
	}
}

func (p *printer) branches(node *parse.BranchNode) {
	p.list(node.List)
	if node.ElseList != nil {
		p.action("else")
		p.list(node.ElseList)
	}
	p.action("end")
}

func (p *printer) statement(keyword string, pipe *parse.PipeNode, suffix string) {
	text := p.pipe(pipe)
	if p.needsLabel {
		p.action(probeAt + " " + strconv.Quote(p.labelOf(pipe)))
		p.needsLabel = false
	}
	if offset := int(pipe.Pos); offset > p.scanned {
		p.sourceLine += strings.Count(p.source[p.scanned:offset], "\n")
		p.scanned = offset
	}
	p.action(strings.Repeat("\n", max(p.sourceLine-p.line, 0)) + keyword + text + suffix)
}

var lastWord = regexp.MustCompile(`([\w.-]+)\W*$`)

// labelOf names a statement by its variable, or by the key that it follows. Unlike its line, that outlasts most edits
// of the chart.
func (p *printer) labelOf(pipe *parse.PipeNode) (label string) {
	if len(pipe.Decl) > 0 {
		label = pipe.Decl[len(pipe.Decl)-1].String()
	} else if found := lastWord.FindStringSubmatch(p.lastText[max(len(p.lastText)-100, 0):]); found != nil {
		label = found[1]
	}
	if p.labels[label]++; p.labels[label] > 1 {
		return fmt.Sprint(label, "#", p.labels[label])
	}
	return label
}

func (p *printer) action(text string) { p.write("{{" + text + "}}") }

func (p *printer) write(text string) {
	// Two braces that a trimmed space or a comment has kept apart must not come to open an action.
	if strings.HasPrefix(text, "{") && strings.HasSuffix(p.out.String(), "{") {
		p.out.WriteString(` {{- ""}}`)
	}
	p.out.WriteString(text)
	p.line += strings.Count(text, "\n")
}

// textIn returns the most literal text that one execution of a list prints, loops aside.
func textIn(list *parse.ListNode) (size int) {
	if list == nil {
		return 0
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			size += len(node.Text)
		case *parse.IfNode:
			size += max(textIn(node.List), textIn(node.ElseList))
		case *parse.WithNode:
			size += max(textIn(node.List), textIn(node.ElseList))
		case *parse.RangeNode:
			size += textIn(node.ElseList)
		}
	}
	return size
}
