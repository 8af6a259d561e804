package conformance

import (
	"errors"
	"net/http"
	"strings"
	"sync"

	. "github.com/phaseline/phaseline/test/harness"
)

type mishap string

const (
	// crash stops the operator after the write, and starts it afresh.
	crash mishap = "crash"
	// lostReply lets the write succeed, and its reply be an error.
	lostReply mishap = "lost reply"
	// staleCache holds all watch events back from the write on, while passes go on.
	staleCache mishap = "stale cache"
)

// disturbance is a mishap at the write with that number. The zero value is none.
type disturbance struct {
	mishap mishap
	at     int
}

// saboteur counts an operator's writes, events aside, and brings a disturbance about.
type saboteur struct {
	disturbance
	traffic *Traffic

	mu     sync.Mutex
	writes int
	// isDead fails every request. isDown says that the last write has ended too.
	isDead, isDown bool
	// thaw, if set, lets the watch events through again.
	thaw func()
}

var errSabotage = errors.New("connection lost")

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func (s *saboteur) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(req *http.Request) (*http.Response, error) {
		isDead, isDue := s.admit(req)
		if isDead {
			return nil, errSabotage
		}
		reply, err := next.RoundTrip(req)
		if !isDue || s.mishap == staleCache {
			return reply, err
		}
		if err == nil {
			err = errors.Join(errSabotage, reply.Body.Close())
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.isDown = s.isDead
		return nil, err
	})
}

func (s *saboteur) admit(req *http.Request) (isDead, isDue bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isDead || req.Method == http.MethodGet || strings.Contains(req.URL.Path, "/events") {
		return s.isDead, false
	}
	s.writes++
	isDue = s.writes == s.at
	s.isDead = isDue && s.mishap == crash
	if isDue && s.mishap == staleCache {
		s.thaw = s.traffic.DelayWatches("")
	}
	return false, isDue
}

func (s *saboteur) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writes
}

func (s *saboteur) state() (isDown, isFrozen bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.isDown, s.thaw != nil
}

// relent ends the mishap.
func (s *saboteur) relent() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.thaw != nil {
		s.thaw()
	}
	s.isDead, s.isDown, s.thaw = false, false, nil
}
