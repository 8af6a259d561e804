package functions

import (
	"math"
	"time"
)

var clock = table{
	"time.Now":   func(env *Env) time.Time { return env.Now.Round(0) },
	"time.Parse": time.Parse,
	"time.Unix": func(seconds number) time.Time {
		_, fraction := math.Modf(seconds.float)
		return time.Unix(seconds.whole, int64(fraction*float64(time.Second))).UTC()
	},
	"time.ParseDuration": time.ParseDuration,
	"time.Second":        times(time.Second),
	"time.Minute":        times(time.Minute),
	"time.Hour":          times(time.Hour),
	"time.RFC3339":       func() string { return time.RFC3339 },
}

func times(unit time.Duration) func(int64) time.Duration {
	return func(n int64) time.Duration { return time.Duration(n) * unit }
}
