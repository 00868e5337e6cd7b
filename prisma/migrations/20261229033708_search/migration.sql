-- CreateTable
CREATE TABLE "GameSearch" (
    "gameKey" INTEGER NOT NULL PRIMARY KEY,
    "createdAt" BIGINT NOT NULL,
    "playedAt" BIGINT NOT NULL,
    "openingName" TEXT,
    "event" TEXT,
    "text" TEXT NOT NULL,
    "isPending" BOOLEAN NOT NULL,
    CONSTRAINT "GameSearch_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "GramList" (
    "segment" INTEGER NOT NULL,
    "gram" INTEGER NOT NULL,
    "games" TEXT NOT NULL,

    PRIMARY KEY ("segment", "gram")
);

-- CreateIndex
CREATE INDEX "GameSearch_playedAt_gameKey_idx" ON "GameSearch"("playedAt", "gameKey");

-- CreateIndex
CREATE INDEX "GameSearch_openingName_createdAt_gameKey_idx" ON "GameSearch"("openingName", "createdAt", "gameKey");

-- CreateIndex
CREATE INDEX "GameSearch_event_createdAt_gameKey_idx" ON "GameSearch"("event", "createdAt", "gameKey");

-- CreateIndex
CREATE INDEX "GameSearch_isPending_gameKey_idx" ON "GameSearch"("isPending", "gameKey");

-- The server indexes the stored games in the background, newest first.
INSERT INTO "Outbox" ("kind", "payload")
    SELECT 'index_game', '{"key":' || "key" || '}' FROM "Game" ORDER BY "key" DESC;
