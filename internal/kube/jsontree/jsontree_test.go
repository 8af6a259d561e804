package jsontree_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

var scalars = []any{
	nil, true, false, "", "plain", "<é\x00\"\\\n\u2028😀>", "not UTF-8: \xff\xfe", 0, -1, int64(math.MaxInt64),
	int64(math.MinInt64), uint64(math.MaxUint64), 1.0, 0.1, -2.5e-9, 1e21, json.Number("12"),
	[]string{"a"},
	map[string]string{"a": "b"},
	map[string]any(nil), []any(nil),
}

func randomValue(random *rand.Rand, depth int) any {
	size := random.IntN(4)
	switch sort := random.IntN(3); {
	case depth > 0 && sort == 0:
		fields := map[string]any{}
		for range size {
			fields[[]string{"", "a", `k:{"b":1}`, "é", "\xff"}[random.IntN(5)]] = randomValue(random, depth-1)
		}
		return fields
	case depth > 0 && sort == 1:
		items := []any{}
		for range size {
			items = append(items, randomValue(random, depth-1))
		}
		return items
	}
	return scalars[random.IntN(len(scalars))]
}

func TestAllAgreesWithTheDecoderOfKubernetes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		value := map[string]any{"value": randomValue(random, 4)}
		text, _ := json.MarshalIndent(value, "", " ")
		var want map[string]any
		if err := utiljson.Unmarshal(text, &want); err != nil {
			t.Fatal(err)
		}
		copied, _ := jsontree.Of(value)
		decoded, _ := jsontree.Decode(text)
		encoded, _ := jsontree.Append(nil, want)
		again, _ := jsontree.Decode(encoded)
		for name, got := range map[string]any{"copied": copied, "decoded": decoded, "encoded": again} {
			if diff := cmp.Diff(any(want), got); diff != "" {
				t.Fatalf("%s %s: %s", name, text, diff)
			}
		}
	}
}

func TestWhatIsNoWholeObjectIsRefused(t *testing.T) {
	const whole = `{"a":[1,{"b":"c"},null],"d":true}`
	texts := []string{"[]", "1", "null", "<html>", `{"a":]`, `{"a":}`}
	for end := range len(whole) {
		texts = append(texts, whole[:end])
	}
	for _, text := range texts {
		if _, err := jsontree.Decode([]byte(text)); err == nil {
			t.Errorf("%q passes for an object", text)
		}
	}
}
