-- CreateTable
CREATE TABLE "Study" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "start" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "owner" TEXT,
    "tokenHash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "nodeCount" INTEGER NOT NULL,
    "lastNumber" INTEGER NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,

    CONSTRAINT "Study_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "StudyNode" (
    "studyKey" INTEGER NOT NULL,
    "parent" INTEGER NOT NULL,
    "move" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "nodeCount" INTEGER NOT NULL,
    "promotedIn" INTEGER NOT NULL,

    CONSTRAINT "StudyNode_pkey" PRIMARY KEY ("studyKey","parent","move")
);

-- CreateTable
CREATE TABLE "StudyNote" (
    "studyKey" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "comment" TEXT,
    "labels" TEXT,

    CONSTRAINT "StudyNote_pkey" PRIMARY KEY ("studyKey","number")
);

-- CreateIndex
CREATE UNIQUE INDEX "Study_id_key" ON "Study"("id");

-- CreateIndex
CREATE INDEX "Study_state_listed_key_idx" ON "Study"("state", "listed", "key");

-- CreateIndex
CREATE INDEX "Study_owner_state_key_idx" ON "Study"("owner", "state", "key");
