package webcheck

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	// mostAtOnce caps what a service may allow. Every number up to it divides slots,
	// so a request's share of them sets how many fit, and the share can change at any time.
	mostAtOnce = 6
	slots      = 60
	// margin leaves room for requests that bunch up on the way.
	margin = 0.85
)

// pool is a kind of request that has a rate, and an allowance, of its own.
type pool int

const (
	searches pool = iota
	singleWorks
	pools
)

// pace holds all jobs together to a service's limits. Until a pool has
// answered, it allows one request a second, and one at a time.
type pace struct {
	limiters [pools]*rate.Limiter
	slots    *semaphore.Weighted

	mutex sync.Mutex
	// The strictest limits stated so far, since routes differ; zero before any.
	perSecond [pools]float64
	atOnce    int
}

func newPace() *pace {
	return &pace{limiters: [pools]*rate.Limiter{rate.NewLimiter(margin, 1), rate.NewLimiter(margin, 1)}, slots: semaphore.NewWeighted(slots)}
}

// enter waits for a request's turn.
func (p *pace) enter(ctx context.Context, in pool) (leave func(), err error) {
	p.mutex.Lock()
	share := int64(slots / max(p.atOnce, 1))
	p.mutex.Unlock()
	if err := p.slots.Acquire(ctx, share); err != nil {
		return nil, err
	}
	if err := p.limiters[in].Wait(ctx); err != nil {
		p.slots.Release(share)
		return nil, err
	}
	return func() { p.slots.Release(share) }, nil
}

// obey takes the limits that an answer states, or else the usual rate of requests a second.
func (p *pace) obey(in pool, header http.Header, usual float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	limit, _ := strconv.Atoi(header.Get("X-Rate-Limit-Limit"))
	interval, _ := time.ParseDuration(header.Get("X-Rate-Limit-Interval"))
	if limit > 0 && interval > 0 {
		if stated := float64(limit) / interval.Seconds(); p.perSecond[in] == 0 || stated < p.perSecond[in] {
			p.perSecond[in] = stated
		}
	}
	if p.perSecond[in] > 0 {
		usual = p.perSecond[in]
	}
	p.limiters[in].SetLimit(rate.Limit(usual * margin))
	if stated, _ := strconv.Atoi(header.Get("X-Concurrency-Limit")); stated > 0 && (p.atOnce == 0 || stated < p.atOnce) {
		p.atOnce = min(stated, mostAtOnce)
	}
}
