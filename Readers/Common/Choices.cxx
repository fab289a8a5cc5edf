#include "Readers/Common/Choices.h"

#include <algorithm>

namespace simhdf
{

Choices::Choices()
{
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    untouchedTimes_[kind] = lists_[kind]->GetMTime();
  }
}

vtkMTimeType Choices::modifiedTime() const
{
  vtkMTimeType latest = 0;
  for (const auto& list : lists_)
  {
    latest = std::max(latest, list->GetMTime());
  }
  return latest;
}

void Choices::offer(const Offers& offers, const Offers& offByDefault)
{
  // None of these calls marks the list as modified, which would run the pipeline again.
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    vtkDataArraySelection* list = lists_[kind];
    if (list->GetMTime() == untouchedTimes_[kind])
    {
      list->SetArrays(nullptr, 0);
    }
    for (const std::string& name : offByDefault[kind])
    {
      list->AddArray(name.c_str(), false);
    }
    std::vector<const char*> names;
    for (const std::string& name : offers[kind])
    {
      names.push_back(name.c_str());
    }
    list->SetArrays(names.data(), static_cast<int>(names.size()));
  }
}

Selection Choices::selection() const
{
  Offers chosen;
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    for (int i = 0; i < lists_[kind]->GetNumberOfArrays(); ++i)
    {
      if (lists_[kind]->GetArraySetting(i) != 0)
      {
        chosen[kind].emplace_back(lists_[kind]->GetArrayName(i));
      }
    }
  }
  return Selection(std::move(chosen));
}

} // namespace simhdf
