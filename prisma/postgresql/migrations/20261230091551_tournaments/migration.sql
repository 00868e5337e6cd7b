-- CreateTable
CREATE TABLE "Tournament" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "owner" TEXT,
    "tokenHash" TEXT NOT NULL,
    "requestHash" TEXT,
    "createdAt" BIGINT NOT NULL,
    "version" INTEGER NOT NULL,
    "nextRoundAt" BIGINT,
    "listed" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL,
    "round" INTEGER NOT NULL,

    CONSTRAINT "Tournament_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "TournamentEntrant" (
    "tournamentId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "account" TEXT,
    "rating" INTEGER,
    "seed" INTEGER,
    "withdrawn" BOOLEAN NOT NULL,
    "tokenHash" TEXT,
    "requestHash" TEXT,

    CONSTRAINT "TournamentEntrant_pkey" PRIMARY KEY ("tournamentId","id")
);

-- CreateTable
CREATE TABLE "TournamentRound" (
    "tournamentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "boards" TEXT NOT NULL,
    "bye" TEXT,

    CONSTRAINT "TournamentRound_pkey" PRIMARY KEY ("tournamentId","number")
);

-- CreateIndex
CREATE UNIQUE INDEX "Tournament_id_key" ON "Tournament"("id");

-- CreateIndex
CREATE INDEX "Tournament_listed_key_idx" ON "Tournament"("listed", "key");

-- CreateIndex
CREATE INDEX "Tournament_listed_status_key_idx" ON "Tournament"("listed", "status", "key");

-- CreateIndex
CREATE INDEX "Tournament_owner_key_idx" ON "Tournament"("owner", "key");

-- CreateIndex
CREATE INDEX "Tournament_nextRoundAt_idx" ON "Tournament"("nextRoundAt");

-- CreateIndex
CREATE INDEX "TournamentEntrant_account_idx" ON "TournamentEntrant"("account");

-- AddForeignKey
ALTER TABLE "TournamentEntrant" ADD CONSTRAINT "TournamentEntrant_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TournamentRound" ADD CONSTRAINT "TournamentRound_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE CASCADE ON UPDATE CASCADE;
