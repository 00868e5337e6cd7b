-- CreateTable
CREATE TABLE "Game" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "format" INTEGER NOT NULL,
    "settings" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "fingerprint" TEXT,
    "requestHash" TEXT,
    "tokenHash1" TEXT,
    "tokenHash2" TEXT,
    "version" INTEGER NOT NULL,
    "standing" TEXT NOT NULL,
    "dueAt" BIGINT,
    "listed" BOOLEAN NOT NULL,
    "rules" TEXT NOT NULL,
    "opening" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "winner" TEXT,
    "name1" TEXT,
    "name2" TEXT,

    CONSTRAINT "Game_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Event" (
    "gameKey" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "format" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "seat" INTEGER NOT NULL,
    "at" BIGINT,
    "point" TEXT,
    "details" TEXT,
    "keyHash" TEXT,
    "requestHash" TEXT,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("gameKey","version")
);

-- CreateTable
CREATE TABLE "Review" (
    "gameKey" INTEGER NOT NULL,
    "engineVersion" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("gameKey","engineVersion")
);

-- CreateIndex
CREATE UNIQUE INDEX "Game_id_key" ON "Game"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Game_fingerprint_key" ON "Game"("fingerprint");

-- CreateIndex
CREATE INDEX "Game_dueAt_idx" ON "Game"("dueAt");

-- CreateIndex
CREATE INDEX "Game_listed_createdAt_key_idx" ON "Game"("listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_rules_listed_createdAt_key_idx" ON "Game"("rules", "listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_opening_listed_createdAt_key_idx" ON "Game"("opening", "listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_status_listed_createdAt_key_idx" ON "Game"("status", "listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_winner_listed_createdAt_key_idx" ON "Game"("winner", "listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_name1_listed_createdAt_key_idx" ON "Game"("name1", "listed", "createdAt", "key");

-- CreateIndex
CREATE INDEX "Game_name2_listed_createdAt_key_idx" ON "Game"("name2", "listed", "createdAt", "key");

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;
