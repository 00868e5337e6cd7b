-- CreateTable
CREATE TABLE "AccountImport" (
    "gameKey" INTEGER NOT NULL,
    "account" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("account", "createdAt", "gameKey"),
    CONSTRAINT "AccountImport_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "AccountImport_gameKey_key" ON "AccountImport"("gameKey");
