-- CreateTable
CREATE TABLE "Account" (
    "username" TEXT NOT NULL PRIMARY KEY,
    "nameKey" TEXT NOT NULL,
    "bot" BOOLEAN NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "deletedAt" BIGINT,
    "passwordHash" TEXT,
    "externalId" TEXT,
    "subjectHash" TEXT
);

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "id" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "label" TEXT,
    "createdAt" BIGINT NOT NULL,
    "expiresAt" BIGINT,
    CONSTRAINT "Token_account_fkey" FOREIGN KEY ("account") REFERENCES "Account" ("username") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AccountSeat" (
    "gameKey" INTEGER NOT NULL,
    "account" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "status" TEXT NOT NULL,

    PRIMARY KEY ("gameKey", "account"),
    CONSTRAINT "AccountSeat_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Pairing" (
    "gameKey" INTEGER NOT NULL,
    "pool" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "isWaiting" BOOLEAN NOT NULL,
    "keyHash" TEXT,
    "requestHash" TEXT,

    PRIMARY KEY ("pool", "number"),
    CONSTRAINT "Pairing_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Rating" (
    "account" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "rating" REAL NOT NULL,
    "deviation" REAL NOT NULL,
    "volatility" REAL NOT NULL,
    "games" INTEGER NOT NULL,
    "playedAt" BIGINT NOT NULL,
    "establishedUntil" BIGINT,
    "isEstablished" BOOLEAN NOT NULL,

    PRIMARY KEY ("account", "rules"),
    CONSTRAINT "Rating_account_fkey" FOREIGN KEY ("account") REFERENCES "Account" ("username") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RatingChange" (
    "account" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "gameId" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "before" REAL NOT NULL,
    "rating" REAL NOT NULL,
    "deviation" REAL NOT NULL,

    PRIMARY KEY ("account", "rules", "number")
);

-- CreateTable
CREATE TABLE "Outbox" (
    "key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "payload" TEXT NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Account_nameKey_key" ON "Account"("nameKey");

-- CreateIndex
CREATE UNIQUE INDEX "Account_externalId_key" ON "Account"("externalId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_subjectHash_key" ON "Account"("subjectHash");

-- CreateIndex
CREATE INDEX "Token_account_createdAt_idx" ON "Token"("account", "createdAt");

-- CreateIndex
CREATE INDEX "Token_expiresAt_idx" ON "Token"("expiresAt");

-- CreateIndex
CREATE INDEX "AccountSeat_account_createdAt_gameKey_idx" ON "AccountSeat"("account", "createdAt", "gameKey");

-- CreateIndex
CREATE INDEX "AccountSeat_account_status_createdAt_gameKey_idx" ON "AccountSeat"("account", "status", "createdAt", "gameKey");

-- CreateIndex
CREATE UNIQUE INDEX "Pairing_gameKey_key" ON "Pairing"("gameKey");

-- CreateIndex
CREATE INDEX "Pairing_pool_isWaiting_number_idx" ON "Pairing"("pool", "isWaiting", "number");

-- CreateIndex
CREATE INDEX "Rating_rules_rating_account_idx" ON "Rating"("rules", "rating", "account");

-- CreateIndex
CREATE INDEX "Rating_rules_isEstablished_rating_account_idx" ON "Rating"("rules", "isEstablished", "rating", "account");

-- CreateIndex
CREATE INDEX "Rating_isEstablished_establishedUntil_idx" ON "Rating"("isEstablished", "establishedUntil");

-- CreateIndex
CREATE INDEX "RatingChange_gameId_idx" ON "RatingChange"("gameId");

-- CreateIndex
CREATE INDEX "Outbox_kind_key_idx" ON "Outbox"("kind", "key");
