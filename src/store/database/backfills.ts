import type { TableName } from './tables';

/**
 * For each table that is filled from games, the statement that puts the stored games in the outbox.
 * The table's migration runs it on an upgrade. A copy runs it if its source is older than the table,
 * because the target was migrated while it was still empty.
 */
export const BACKFILLS: Partial<Record<TableName, string>> = {
  GameSearch: `INSERT INTO "Outbox" ("kind", "payload")
    SELECT 'index_game', '{"key":' || "key" || '}' FROM "Game" ORDER BY "key" DESC`,
  ExplorerGame: `INSERT INTO "Outbox" ("kind", "payload")
    SELECT 'explore_game', '{"gameKey":' || "key" || '}' FROM "Game" WHERE "status" = 'finished' ORDER BY "key"`,
};
