/// The name under which a solver includes the region library: <simhdf/StructuredGridFile.h>.
#pragma once

#include "Writers/StructuredGridFile.h"
