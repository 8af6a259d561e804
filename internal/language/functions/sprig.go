package functions

import (
	"maps"
	"slices"

	"github.com/Masterminds/sprig/v3"
)

// withheld are sprig's functions that reach outside, or that burn time on keys and password hashes.
var withheld = []string{
	"env", "expandenv", "getHostByName",
	"bcrypt", "htpasswd", "derivePassword", "genPrivateKey", "buildCustomCert", "genCA", "genCAWithKey",
	"genSelfSignedCert", "genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey",
}

func fromSprig() table {
	functions := table(sprig.TxtFuncMap())
	for _, name := range withheld {
		delete(functions, name)
	}
	functions["strings.Title"], functions["strings.Abbrev"] = functions["title"], functions["abbrev"]
	functions["crypto.SHA1"], functions["crypto.SHA256"], functions["crypto.SHA512"] = functions["sha1sum"], functions["sha256sum"], functions["sha512sum"]

	functions["until"] = func(end int64) ([]any, error) { return until(0, end, end/max(end, -end, 1)) }
	functions["untilStep"] = until
	functions["toStrings"] = func(items []any) []string { return mapList(items, Text) }
	functions["cat"] = func(parts ...any) (string, error) { return join(slices.DeleteFunc(parts, IsMissing), " ") }

	// sprig merges in place, and would recurse for ever on a map that is merged into itself.
	overwrite := func(target map[string]any, others ...map[string]any) map[string]any {
		for _, other := range others {
			maps.Copy(target, merge(other, target))
		}
		return target
	}
	functions["mergeOverwrite"], functions["mustMergeOverwrite"], functions["mustMerge"] = overwrite, overwrite, merge
	return functions
}

// until counts from start up to, but without, end.
func until(start, end, step int64) ([]any, error) {
	switch {
	case step > 0 && end > start:
		return sequence(start, end-1, step)
	case step < 0 && end < start:
		return sequence(start, end+1, step)
	}
	return []any{}, nil
}
