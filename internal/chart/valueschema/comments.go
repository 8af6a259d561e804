package valueschema

import (
	"regexp"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	helm "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/phaseline/phaseline/internal/kube/manifest"
)

// comment is what a values.yaml says of one value, beside the value itself.
type comment struct {
	text   string
	fields map[string]*comment
	// isFloat is set for a number that is written with a point.
	isFloat bool
}

var (
	// param is Bitnami's form, and an older one of helm-docs. Both name their value, and may stand anywhere.
	param = regexp.MustCompile(`(?m)^\s*#+ *(?:@param +(\S+) +(?:\[[^\]]*\] *)?|(\S+) -- )(.*)$`)
	// described matches all up to where a description for helm-docs begins, and the type that it may give.
	described = regexp.MustCompile(`(?ms).*^-- +(\(\S+\) *)?`)
	// notProse matches directives, rules and settings that are commented out.
	notProse = regexp.MustCompile(`^(@|yaml-language-server|[-=#*]{3,}|\s*(- |[a-z][\w./-]*:( \S+)?$)|\s{2,})`)
)

func commentsOf(part *helm.Chart) *comment {
	root := &comment{}
	at := slices.IndexFunc(part.Raw, func(file *common.File) bool { return file.Name == "values.yaml" })
	if at < 0 {
		return root
	}
	// The parser would take the comments of a file from Windows for several paragraphs.
	text := strings.ReplaceAll(string(part.Raw[at].Data), "\r\n", "\n")
	var document yaml.Node
	// Helm has read it. What only this parser refuses is left without descriptions.
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return root
	}
	named := map[string]string{}
	for _, found := range param.FindAllStringSubmatch(text, -1) {
		named[found[1]+found[2]] = strings.TrimSpace(found[3])
	}
	root.read(document.Content[0], "", named, 0)
	return root
}

func (c *comment) read(node *yaml.Node, path string, named map[string]string, depth int) {
	c.isFloat = node.ShortTag() == "!!float"
	if node.Kind != yaml.MappingNode || depth > maxDepth {
		return
	}
	c.fields = map[string]*comment{}
	for _, pair := range manifest.Pairs(node) {
		// A key such as on or 010 is another for Helm's parser.
		if !isPlainKey(pair.Key) {
			continue
		}
		field := &comment{text: named[path+pair.Key.Value]}
		for _, text := range []string{pair.Key.HeadComment, pair.Key.LineComment, pair.Value.LineComment} {
			if field.text == "" {
				field.text = prose(text)
			}
		}
		field.read(pair.Value, path+pair.Key.Value+".", named, depth+1)
		c.fields[pair.Key.Value] = field
	}
}

func isPlainKey(key *yaml.Node) bool {
	isFlag := slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(key.Value))
	return key.ShortTag() == "!!str" && (key.Style != 0 || !isFlag)
}

// prose returns the sentences of a comment's last paragraph.
func prose(comment string) string {
	paragraphs := strings.Split(strings.TrimSpace(comment), "\n\n")
	var lines []string
	for line := range strings.SplitSeq(paragraphs[len(paragraphs)-1], "\n") {
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(strings.TrimSpace(line), "#"), " "))
	}
	text := described.ReplaceAllString(strings.Join(lines, "\n"), "")
	sentences := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return line == "" || notProse.MatchString(line)
	})
	return strings.Join(sentences, " ")
}
