package survey

import (
	"cmp"
	"regexp"
	"strings"

	helm "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var (
	computedHeader = regexp.MustCompile(`(?m)^(apiVersion|kind): *"?\{\{.*`)
	valueInHeader  = regexp.MustCompile(`\.Values\.([\w.]+)`)
	namedTemplate  = regexp.MustCompile(`(?:include|template) "([^"]+)"`)
	definition     = regexp.MustCompile(`define "([^"]+)"`)

	kindName = regexp.MustCompile(`^[A-Z]\w+$`)
	// varying are the kinds among which charts let a value choose.
	varying    = regexp.MustCompile(`\b(Deployment|StatefulSet|DaemonSet|(Cluster)?Role(Binding)?)\b`)
	eitherRole = regexp.MustCompile(`Role(Binding)?\b`)
)

// withHeaders writes out each apiVersion and kind that an action gives, as far as the chart shows what it may be.
func withHeaders(source string, values any, definitions map[string]string) string {
	return computedHeader.ReplaceAllStringFunc(source, func(line string) string {
		usual, text := "", line
		if found := valueInHeader.FindStringSubmatch(line); found != nil {
			usual = object.Field[string](values, strings.Split(found[1], ".")...)
		}
		if found := namedTemplate.FindStringSubmatch(line); found != nil {
			text += definitions[found[1]]
		}
		if strings.HasPrefix(line, "apiVersion") {
			return "apiVersion: " + cmp.Or(usual, apiVersion.FindString(text), computed)
		}

		kinds := varying.FindAllString(text+" "+source, -1)
		if found := eitherRole.FindString(line); found != "" {
			kinds = append(kinds, found, "Cluster"+found)
		}
		if kindName.MatchString(usual) {
			kinds = append([]string{usual}, kinds...)
		}
		return "kind: " + strings.Join(kinds, "\nkind: ")
	})
}

// valuesOf returns the part of a chart's values that a subchart sees.
func valuesOf(part *helm.Chart, all map[string]any) any {
	return object.At(all, strings.Split(part.ChartPath(), ".")[1:]...)
}

// definitionsIn returns the text of each named template, up to the next.
func definitionsIn(root *helm.Chart) map[string]string {
	definitions := map[string]string{}
	for part := range chart.Parts(root) {
		for _, file := range part.Templates {
			bodies := definition.Split(string(file.Data), -1)
			for i, found := range definition.FindAllStringSubmatch(string(file.Data), -1) {
				definitions[found[1]] = bodies[i+1]
			}
		}
	}
	return definitions
}
