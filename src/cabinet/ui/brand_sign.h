// The owner's logo on its sign: a plate in a colour that the logo shows well on, outlined like the
// cabinet's boards. With no logo, these draw nothing.
#pragma once

#include "cabinet/scene.h"

// Draws it in the middle of whichever room it can be largest in.
void brand_sign_draw(const struct cabinet *cabinet, const struct stage *stage,
                     const struct rect *rooms, int count);

// Draws it small, as a tab at the bottom left. Returns where, which is empty with no logo.
struct rect brand_sign_in_corner(const struct cabinet *cabinet, const struct stage *stage);

void brand_sign_on_title(const struct cabinet *cabinet, const struct game *game,
                         const struct stage *stage);
void brand_sign_in_play(const struct cabinet *cabinet, const struct session *session,
                        const struct stage *stage);

// Draws it above or beside a board that has a ribbon, as the result does.
void brand_sign_by_board(const struct cabinet *cabinet, const struct stage *stage,
                         struct rect board);

// Says whether the screen is so full that the logo can be made out only in the ribbon's place.
bool brand_sign_replaces_ribbon(const struct cabinet *cabinet, const struct stage *stage,
                                struct rect board, struct rect ribbon);
