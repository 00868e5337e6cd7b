-- CreateTable
CREATE TABLE "ExplorerGame" (
    "gameKey" INTEGER NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "section" INTEGER NOT NULL,
    "rules" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "opening" TEXT NOT NULL,
    "moves" TEXT NOT NULL,
    "tags" TEXT NOT NULL,

    CONSTRAINT "ExplorerGame_pkey" PRIMARY KEY ("gameKey")
);

-- CreateTable
CREATE TABLE "ExplorerVisit" (
    "position" BIGINT NOT NULL,
    "section" INTEGER NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "gameKey" INTEGER NOT NULL,
    "next" INTEGER NOT NULL,

    CONSTRAINT "ExplorerVisit_pkey" PRIMARY KEY ("position","section","createdAt","gameKey")
);

-- CreateTable
CREATE TABLE "ExplorerTag" (
    "tag" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "gameKey" INTEGER NOT NULL,
    "section" INTEGER NOT NULL,
    "isBlack" BOOLEAN NOT NULL,
    "isWhite" BOOLEAN NOT NULL,

    CONSTRAINT "ExplorerTag_pkey" PRIMARY KEY ("tag","createdAt","gameKey")
);

-- CreateTable
CREATE TABLE "ExplorerTotal" (
    "position" BIGINT NOT NULL,
    "next" INTEGER NOT NULL,
    "opening" TEXT NOT NULL,
    "games" INTEGER NOT NULL,
    "black" INTEGER NOT NULL,
    "white" INTEGER NOT NULL,
    "draws" INTEGER NOT NULL,

    CONSTRAINT "ExplorerTotal_pkey" PRIMARY KEY ("position","next","opening")
);

-- AddForeignKey
ALTER TABLE "ExplorerGame" ADD CONSTRAINT "ExplorerGame_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- The stored games are counted in the background.
INSERT INTO "Outbox" ("kind", "payload")
SELECT 'explore_game', '{"gameKey":' || "key" || '}' FROM "Game" WHERE "status" = 'finished' ORDER BY "key";
