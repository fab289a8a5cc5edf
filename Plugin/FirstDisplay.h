/**
 * Mends how ParaView first shows the output of SimHDF's readers.
 *
 * ParaView decides that a grid will be an outline, and so gives it no colours, before it sees a
 * reader's hint to show a surface. And it picks the kind of display by the first output for good,
 * though that may be empty because the reader has failed, or a structured grid where GridType later
 * gives an image.
 */
#pragma once

/// ParaView calls it when it loads the plugin.
void simhdfWatchFirstDisplays();
