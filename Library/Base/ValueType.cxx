#include "Library/Base/ValueType.h"

namespace simhdf
{

void convertValues(const void* source, ValueType from, void* target, ValueType to, Index count)
{
  withType(from,
    [&](auto sourceZero)
    {
      withType(to,
        [&](auto targetZero)
        {
          std::copy_n(static_cast<const decltype(sourceZero)*>(source), count,
            static_cast<decltype(targetZero)*>(target));
        });
    });
}

} // namespace simhdf
