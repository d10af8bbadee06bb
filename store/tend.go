package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// When all of a process's workers have been busy for a moment, a workspace that has no job running gets a spare one.
const (
	spareQueue   = "spare"
	spareWorkers = 2
)

// tend runs on the lock's connection, so it also finds out when the lock is lost.
func (sh *shift) tend(ctx context.Context, conn *pgx.Conn, workers int) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	err := sh.rescue(ctx, conn)
	if err == nil {
		err = sh.lendSpareWorkers(ctx, conn, workers)
	}
	if IsFull(err) {
		return nil // the lock is still held
	}
	return err
}

// rescue requeues the jobs of dead processes, and any of its own that River has lost track of.
func (sh *shift) rescue(ctx context.Context, conn *pgx.Conn) error {
	sh.mutex.Lock()
	active := slices.AppendSeq([]int64{}, maps.Keys(sh.active))
	sh.mutex.Unlock()
	_, err := conn.Exec(ctx, `
		WITH orphans AS (
			SELECT jobs.id, queue_id FROM river_job JOIN jobs ON jobs.id = (args->>'job')::uuid
			WHERE river_job.state = 'running' AND CASE `+queueOwner+`
				WHEN $1 THEN queue_id <> ALL ($2) AND attempted_at < now() - interval '5 seconds'
				ELSE pg_try_advisory_xact_lock(hashtextextended(`+queueOwner+`, 0)) END
			FOR NO KEY UPDATE SKIP LOCKED
		), counted AS (
			UPDATE jobs SET `+requeued+`, interruptions = interruptions + 1
			WHERE id IN (SELECT id FROM orphans) AND state = 'running'
		)
		UPDATE river_job SET state = 'available', priority = 1, queue = $3 WHERE id IN (SELECT queue_id FROM orphans)`,
		sh.owner, active, river.QueueDefault)
	return err
}

// lendSpareWorkers moves the oldest job of each workspace that has none under way to the spare queue,
// as far as that has room. Any other job that is waiting there goes back to the usual queue.
func (sh *shift) lendSpareWorkers(ctx context.Context, conn *pgx.Conn, workers int) error {
	_, err := conn.Exec(ctx, `
		WITH busy AS (
			SELECT count(*) FILTER (WHERE queue <> $2 AND attempted_at < now() - interval '0.5 seconds') AS usual,
				count(*) FILTER (WHERE queue = $2) AS spare
			FROM river_job WHERE state = 'running' AND `+queueOwner+` = $1
		), firsts AS (
			SELECT min(queue_id) AS id FROM jobs JOIN river_job ON river_job.id = queue_id
			WHERE jobs.state IN ('queued', 'running') GROUP BY workspace HAVING bool_and(river_job.state = 'available')
			ORDER BY 1 LIMIT (SELECT CASE WHEN usual >= $3 THEN greatest($4 - spare, 0) ELSE 0 END FROM busy)
		)
		UPDATE river_job SET queue = CASE WHEN id IN (TABLE firsts) THEN $2 ELSE $5 END
		WHERE id IN (
			SELECT id FROM river_job WHERE state = 'available' AND (id IN (TABLE firsts)) <> (queue = $2) FOR UPDATE SKIP LOCKED)`,
		sh.owner, spareQueue, workers, spareWorkers, river.QueueDefault)
	return err
}
