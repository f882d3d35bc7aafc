#include "tests/unit/store/folder_image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/tree.h"

// Not by fts, which in a 32-bit glibc can take a folder for empty and say nothing.
static void list_files(const char *path, struct name_table *files)
{
    struct name_table names = {0};
    if (tree_is_file(path))
        name_table_add(files, path);
    else
        assert_true(tree_list(path, &names));
    for (int i = 0; i < names.count; i++)
        list_files(path_format("%s/%s", path, names.by_index[i]).chars, files);
    name_table_finish(&names);
}

struct folder_image folder_image_take(const char *folder)
{
    struct name_table paths = {0};
    list_files(folder, &paths);
    assert_true(paths.count > 0);
    const struct folder_image image = {.files = allocate(paths.count, sizeof *image.files),
                                       .count = paths.count};
    for (int i = 0; i < paths.count; i++) {
        struct image_file *file = &image.files[i];
        file->name = text_format("%s", paths.by_index[i] + strlen(folder) + 1);
        file->bytes = file_read(paths.by_index[i], SIZE_MAX, &file->size, &(struct error){0});
        assert_non_null(file->bytes);
    }
    name_table_finish(&paths);
    return image;
}

void folder_image_finish(struct folder_image *image)
{
    for (int i = 0; i < image->count; i++)
        free(image->files[i].bytes);
    free(image->files);
}

static void put(const struct image_file *file, const char *folder, size_t size)
{
    assert_true(path_write_atomically(path_format("%s/%s", folder, file->name.chars).chars,
                                      file->bytes, size, 0644));
}

void folder_image_put(const struct folder_image *image, const char *folder)
{
    struct name_table old = {0};
    list_files(folder, &old);
    for (int i = 0; i < old.count; i++)
        assert_int_equal(unlink(old.by_index[i]), 0);
    name_table_finish(&old);
    for (int i = 0; i < image->count; i++)
        put(&image->files[i], folder, image->files[i].size);
}

struct text folder_image_damage(const struct image_file *file, const char *folder, struct rng *rng)
{
    const int how = file->size == 0 ? 0 : rng_int(rng, 0, 7);
    if (how == 0) {
        assert_int_equal(unlink(path_format("%s/%s", folder, file->name.chars).chars), 0);
        return text_format("%s removed", file->name.chars);
    }
    int at = rng_int(rng, 0, (int)file->size - 1);
    if (how <= 2) {
        at -= how == 1 ? at % 4096 : 0;
        put(file, folder, at);
        return text_format("%s cut at %d", file->name.chars, at);
    }
    // Much of a small database is empty, so most flips go on to the next byte that is in use.
    while (how > 3 && at + 1 < (int)file->size && file->bytes[at] == 0)
        at++;
    const int bit = rng_int(rng, 0, 7);
    ((uint8_t *)file->bytes)[at] ^= 1 << bit;
    put(file, folder, file->size);
    ((uint8_t *)file->bytes)[at] ^= 1 << bit;
    return text_format("%s flipped at %d, bit %d", file->name.chars, at, bit);
}

// Days of paid play, which end with enough commits after the last checkpoint to fill a WAL.
static void use_well(struct store_fixture *fixture, struct rng *rng)
{
    ledger_kv_set(fixture->ledger, "menu:coins.mode", "paid");
    for (int play = 0, plays = rng_int(rng, 3, 30); play < plays; play++) {
        fixture_wait(fixture, rng_chance(rng, 0.1f) ? DAY : rng_int(rng, 10, 900));
        fixture_coins(fixture, rng_int(rng, 1, 2));
        fixture_sync(fixture);
        assert_true(ledger_start_play(fixture->ledger, "flap", 1, true));
        fixture_end(fixture, rng_int(rng, 1, 500));
        ledger_name_score(fixture->ledger, 0, text_format("P%d", play).chars);
        const struct table table = ledger_table(fixture->ledger, &flap_key, SPAN_TODAY);
        if (rng_chance(rng, 0.1f))
            ledger_hide_score(fixture->ledger, table.rows);
        if (rng_chance(rng, 0.1f))
            ledger_collect(fixture->ledger);
        fixture_sync(fixture);
    }
    for (int coins = rng_int(rng, 1, 3); coins > 0; coins--) {
        fixture_coins(fixture, 1);
        fixture_sync(fixture);
    }
}

static void expect_all(const struct store_fixture *fixture, const char *shown, const char *after)
{
    char *now = fixture_everything(fixture);
    if (!text_equal(now, shown))
        fail_msg("after %s the folder holds\n%s\nand not\n%s", after, now, shown);
    free(now);
}

static void expect_replays(struct store_fixture *fixture)
{
    const struct table table = ledger_table(fixture->ledger, &flap_key, SPAN_ALL_TIME);
    for (int i = 0; i < table.count; i++) {
        ledger_replay(fixture->ledger, &table.rows[i]);
        fixture_sync(fixture);
        const char *replay = (const char *)ledger_replay(fixture->ledger, &table.rows[i]).bytes;
        assert_non_null(replay);
        assert_string_equal(replay, text_format("replay %d", (int)table.rows[i].points).chars);
    }
}

// Replays are most of the files, so most choices pass over them.
static const struct image_file *choose(const struct folder_image *image, struct rng *rng)
{
    const struct image_file *file;
    const bool any = rng_chance(rng, 0.25f);
    do
        file = &image->files[rng_int(rng, 0, image->count - 1)];
    while (!any && strstr(file->name.chars, ".replay"));
    return file;
}

static void damage_and_start(struct store_fixture *fixture, const struct folder_image *image,
                             const char *shown, int credits, struct rng *rng)
{
    folder_image_put(image, fixture->folder.chars);
    const struct text damage = folder_image_damage(choose(image, rng), fixture->folder.chars, rng);
    expect_all(fixture, shown, damage.chars);
    fixture_restart(fixture);
    for (int second = 0; second < 3; second++)
        fixture_sync(fixture);
    expect_all(fixture, shown, text_format("%s, and a start", damage.chars).chars);
    assert_int_equal(fixture_condition(fixture), DISK_WELL);
    assert_int_equal(fixture_credits(fixture), credits);
    assert_int_equal(ledger_books(fixture->ledger)->restored, RESTORED_NEVER);
    expect_replays(fixture);
}

void folder_image_try_damage(uint64_t seed, int cases)
{
    struct rng rng = rng_seeded(seed, 0);
    struct store_fixture fixture = fixture_open();
    use_well(&fixture, &rng);
    const int credits = fixture_credits(&fixture);
    char *shown = fixture_everything(&fixture);
    struct folder_image images[2] = {folder_image_take(fixture.folder.chars)};
    fixture_stop(&fixture);
    images[1] = folder_image_take(fixture.folder.chars);

    for (int i = 0; i < cases; i++) {
        damage_and_start(&fixture, &images[i % 4 == 0], shown, credits, &rng);
        struct folder_image repaired = folder_image_take(fixture.folder.chars);
        fixture_stop(&fixture);
        damage_and_start(&fixture, &repaired, shown, credits, &rng);
        fixture_stop(&fixture);
        folder_image_finish(&repaired);
    }
    folder_image_finish(&images[0]);
    folder_image_finish(&images[1]);
    free(shown);
}
