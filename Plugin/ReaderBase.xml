<ServerManagerConfiguration>
  <ProxyGroup name="simhdf_bases">
    <SourceProxy name="Reader">
      <StringVectorProperty name="FileName" command="AddFileName" clean_command="ClearFileNames"
        repeat_command="1" number_of_elements="0" animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The files of the series, in any order; or a folder, or a pattern. Steps are
          ordered by the times that the files store.</Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the steps.</Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="LastError" command="GetLastError" information_only="1"
        number_of_elements="1" default_values="">
        <SimpleStringInformationHelper/>
        <Documentation>Why the last request failed; empty after success.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="FilesRead" command="GetFilesRead" information_only="1"
        si_class="vtkSIDataArrayProperty">
        <Documentation>All the files that FileName stands for.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="UnreadableFiles" command="GetUnreadableFiles" information_only="1"
        si_class="vtkSIDataArrayProperty">
        <Documentation>The files that are left out because they cannot be read.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="HasGrid" command="GetHasGrid" information_only="1"
        number_of_elements="1" default_values="0">
        <SimpleIntInformationHelper/>
      </IntVectorProperty>

      <IntVectorProperty name="KeepStepNumbers" command="SetKeepStepNumbers" number_of_elements="1"
        default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>A writer that appends numbered steps puts them after the file's last. With
          this on, they keep their numbers, as times do.</Documentation>
      </IntVectorProperty>

      <Property name="Reload" command="Reload" panel_visibility="never">
        <Documentation>Reads the files again, and looks for new ones in folders and patterns.</Documentation>
      </Property>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
