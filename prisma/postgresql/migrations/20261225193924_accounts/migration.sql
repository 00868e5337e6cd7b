-- CreateTable
CREATE TABLE "Account" (
    "username" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "bot" BOOLEAN NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "deletedAt" BIGINT,
    "passwordHash" TEXT,
    "externalId" TEXT,
    "subjectHash" TEXT,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("username")
);

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "label" TEXT,
    "createdAt" BIGINT NOT NULL,
    "expiresAt" BIGINT,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "AccountSeat" (
    "gameKey" INTEGER NOT NULL,
    "account" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "status" TEXT NOT NULL,

    CONSTRAINT "AccountSeat_pkey" PRIMARY KEY ("gameKey","account")
);

-- CreateTable
CREATE TABLE "Pairing" (
    "gameKey" INTEGER NOT NULL,
    "pool" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "isWaiting" BOOLEAN NOT NULL,
    "keyHash" TEXT,
    "requestHash" TEXT,

    CONSTRAINT "Pairing_pkey" PRIMARY KEY ("pool","number")
);

-- CreateTable
CREATE TABLE "Rating" (
    "account" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "volatility" DOUBLE PRECISION NOT NULL,
    "games" INTEGER NOT NULL,
    "playedAt" BIGINT NOT NULL,
    "establishedUntil" BIGINT,
    "isEstablished" BOOLEAN NOT NULL,

    CONSTRAINT "Rating_pkey" PRIMARY KEY ("account","rules")
);

-- CreateTable
CREATE TABLE "RatingChange" (
    "account" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "gameId" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "before" DOUBLE PRECISION NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "RatingChange_pkey" PRIMARY KEY ("account","rules","number")
);

-- CreateTable
CREATE TABLE "Outbox" (
    "key" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "payload" TEXT NOT NULL,

    CONSTRAINT "Outbox_pkey" PRIMARY KEY ("key")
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

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_account_fkey" FOREIGN KEY ("account") REFERENCES "Account"("username") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountSeat" ADD CONSTRAINT "AccountSeat_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pairing" ADD CONSTRAINT "Pairing_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_account_fkey" FOREIGN KEY ("account") REFERENCES "Account"("username") ON DELETE RESTRICT ON UPDATE CASCADE;
