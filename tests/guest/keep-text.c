// keep-text FOLDER KEY TEXT: keeps a text in a stopped cabinet's books, as its menu would.
#include <stdlib.h>

#include "app/store_thread.h"

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_FAILURE;
    struct ledger *ledger = ledger_create();
    struct store_thread *store = store_thread_create(argv[1], ledger);
    store_thread_wait(store);
    ledger_kv_set(ledger, argv[2], argv[3]);
    store_thread_destroy(store);
    const bool saved = ledger_can_save(ledger);
    ledger_destroy(ledger);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
