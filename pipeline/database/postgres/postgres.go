// Package postgres connects to the database that the user names, and keeps our tables there up to date.
//
// An address may hold a password, so no error repeats it or any part that could be one.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// connectTimeout applies unless the address sets connect_timeout. Without one, a host that is down costs minutes.
const connectTimeout = 10 * time.Second

var errAddress = errors.New("the database's address cannot be used. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
	"with each @ / ? # % or space in the password percent-encoded; for a socket, leave out HOST:PORT and add ?host=FOLDER")

// Connect returns a pool of at least so many connections, once the server has answered.
func Connect(ctx context.Context, address string, connections int) (*pgxpool.Pool, error) {
	if !namesServer(address) {
		return nil, errAddress
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("%w. Check its options too, and the files that they name", errAddress)
	}
	config.MaxConns = max(config.MaxConns, int32(connections))
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	settings := config.ConnConfig.RuntimeParams
	settings["client_encoding"], settings["application_name"] = "UTF8", cmp.Or(settings["application_name"], "paperaudit")
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot use the database: %s. Check its address, and that the server is running", Describe(err)))
	}
	return pool, nil
}

// namesServer is false where the driver would fall back on a default server, and where
// a password with a bare delimiter in it would be read, and later printed, as something else.
func namesServer(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return false
	}
	if strings.Count(address, "@") > 1 || strings.Contains(address, "@") != (parsed.User != nil) || strings.Contains(address, "#") {
		return false
	}
	hosts := parsed.Host
	if query := parsed.Query(); query.Has("host") {
		hosts = query.Get("host")
	}
	for host := range strings.SplitSeq(hosts, ",") {
		if host == "" || host[0] == ':' {
			return false
		}
	}
	return true
}

// Describe puts an error of the driver on one line. It has a line for each way of connecting that was tried.
func Describe(err error) string {
	lines := strings.Split(err.Error(), "\n")
	if len(lines) == 1 {
		return lines[0]
	}
	return lines[0] + " " + strings.TrimSpace(lines[len(lines)-1])
}
