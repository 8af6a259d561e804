package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
)

// helmEncoder matches Helm's own functions that walk a value or parse a text. Its engine does not let them be wrapped.
var helmEncoder = regexp.MustCompile(`^(must)?([tT]o|from)(Yaml|Json|Toml|Duration)|^duration[A-Z]`)

func (p *printer) pipe(pipe *parse.PipeNode) string {
	var variables, commands []string
	for _, variable := range pipe.Decl {
		variables = append(variables, variable.String())
	}
	for i, command := range pipe.Cmds {
		if i > 0 && walksArguments(command) {
			commands = append(commands, probeSize)
		}
		commands = append(commands, p.command(command))
	}
	text := strings.Join(commands, " | ")
	switch {
	case len(variables) == 0:
		return text
	case pipe.IsAssign:
		return strings.Join(variables, ", ") + " = " + text
	}
	return strings.Join(variables, ", ") + " := " + text
}

func (p *printer) command(command *parse.CommandNode) string {
	p.words.learn(command)
	walks := walksArguments(command)
	args := make([]string, len(command.Args))
	for i, arg := range command.Args {
		args[i] = p.argument(arg)
		switch {
		case i == 1 && functionOf(command) == "tpl":
			args[i] = "(" + probeTpl + " " + args[i] + ")"
		case i > 0 && walks && !isConstant(arg):
			args[i] = "(" + probeSize + " " + args[i] + ")"
		}
	}
	return strings.Join(args, " ")
}

func (p *printer) argument(arg parse.Node) string {
	switch arg := arg.(type) {
	case *parse.PipeNode:
		return "(" + p.pipe(arg) + ")"
	case *parse.ChainNode:
		return p.argument(arg.Node) + "." + strings.Join(arg.Field, ".")
	case *parse.IdentifierNode:
		if strings.HasPrefix(arg.Ident, probePrefix) {
			p.err = fmt.Errorf("function %q not defined", arg.Ident)
		}
		p.needsLabel = p.needsLabel || arg.Ident == "include" || arg.Ident == "tpl" || isUnsteady(arg.Ident)
	}
	return arg.String()
}

// walksArguments reports whether a command may go through all of a value, and is not among those that guard wraps.
// eq and ne print two maps or lists in their error.
func walksArguments(command *parse.CommandNode) bool {
	name := functionOf(command)
	if name == "eq" || name == "ne" {
		return !slices.ContainsFunc(command.Args[1:min(len(command.Args), 3)], isConstant)
	}
	return helmEncoder.MatchString(name)
}

func isConstant(arg parse.Node) bool {
	constants := []parse.NodeType{parse.NodeString, parse.NodeNumber, parse.NodeBool, parse.NodeNil}
	return slices.Contains(constants, arg.Type())
}

var (
	probeInMessage  = regexp.MustCompile(` \| ` + probePrefix + `\w+|(error calling )?` + probePrefix + `\w+:? ?`)
	columnInMessage = regexp.MustCompile(`(\.\w+:\d+):\d+`)
)

// asWritten makes a message of the engine fit the templates as they were written, on one line.
func (r *run) asWritten(message string) string {
	for written, instrumented := range r.tpls {
		message = strings.ReplaceAll(message, strconv.Quote(instrumented), strconv.Quote(written))
	}
	message = columnInMessage.ReplaceAllString(probeInMessage.ReplaceAllString(message, ""), "$1")
	return strings.Join(strings.Fields(message), " ")
}
