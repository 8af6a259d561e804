package main

// The image holds no file but this program. A system that has time zones or CA roots of its own uses those.
import (
	_ "time/tzdata"

	_ "golang.org/x/crypto/x509roots/fallback"
)
